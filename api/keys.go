package api

import (
	"net"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/qr"
	"tractor/internal/service"
	"tractor/internal/table"
)

// holderView is what a key opens.
type holderView struct {
	// The key's id.
	KeyID string `json:"key_id" example:"key_b3j7mz2xa6q4hn5t"`
	// Its group.
	GroupID string `json:"group_id" example:"grp_n2c7dq4xk5v3wj6e"`
	// What it may do.
	Role service.Role `json:"role"`
	// For a table's key, which is a viewer's in all else: the table whose match it scores.
	Table *keyTableView `json:"table" extensions:"x-nullable"`
	// Where other devices reach this server. Given only to a client that asked for localhost, and so cannot share its own address.
	Addresses []string `json:"addresses" example:"http://192.168.1.20:8080"`
}

// keyTableView is a table of a tournament.
type keyTableView struct {
	// The tournament's id.
	TournamentID string `json:"tournament_id" example:"trn_c5v2nq7xk4m3hb6d"`
	// Its name. Given in the list of keys, unless the tournament has been deleted.
	TournamentName string `json:"tournament_name,omitempty" example:"Spring cup"`
	// The table's number.
	Number int `json:"number" example:"3"`
}

// @Summary	Ask what a key opens
// @Tags		keys
// @Success	200	{object}	holderView	"The key's group and role"
// @x-role		"viewer"
// @ID			getHolder
// @Router		/api/v1/key [get]
func (s *server) getHolder(c echo.Context) error {
	holder := caller(c)
	view := holderView{KeyID: holder.KeyID, GroupID: holder.GroupID, Role: holder.Role}
	if holder.Table > 0 {
		view.Table = &keyTableView{TournamentID: holder.TournamentID, Number: holder.Table}
	}
	host := (&url.URL{Host: c.Request().Host}).Hostname()
	if s.Addresses != nil && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		view.Addresses = s.Addresses()
	}
	return respond(c, http.StatusOK, view)
}

// keyRequest asks for a key.
type keyRequest struct {
	// The caller's own role, or a lower one.
	Role service.Role `json:"role"`
	// Whose it is, in up to 64 characters.
	Label string `json:"label,omitempty" example:"Ana's phone"`
}

// mintedKeyView is a new key.
type mintedKeyView struct {
	keyView
	// What to send as the bearer token. It cannot be read again. Absent from a retry after an hour.
	Secret string `json:"secret,omitempty"`
}

// @Summary		Mint a key
// @Description	A retry within the hour gets a new secret for the same key, and the first secret stops working.
// @Description	Only the key that sent the request may retry it. A table's key can mint none.
// @Tags			keys
// @Param			body	body		keyRequest		true	"The key wanted"
// @Success		201		{object}	mintedKeyView	"The key"
// @Failure		403		{object}	problem.Details
// @x-role			"viewer"
// @x-write		"plain"
// @x-example		{"role": "viewer", "label": "The television"}
// @ID				mintKey
// @Router			/api/v1/groups/{group}/keys [post]
func (s *server) mintKey(c echo.Context) error {
	var body keyRequest
	request, err := decodeWrite(c, &body)
	if err != nil {
		return err
	}
	key, secret, err := s.service.Mint(c.Request().Context(), request, body.Role, body.Label)
	if err != nil {
		return err
	}
	return respond(c, http.StatusCreated, mintedKeyView{*viewKey(key), secret})
}

// keyList is a group's keys.
type keyList struct {
	// Oldest first: every working key, and the newest 1,000 of those that are revoked.
	Keys []keyView `json:"keys"`
}

// @Summary	List a group's keys
// @Tags		keys
// @Success	200	{object}	keyList	"The keys, without their secrets"
// @x-role		"viewer"
// @ID			listKeys
// @Router		/api/v1/groups/{group}/keys [get]
func (s *server) listKeys(c echo.Context) error {
	keys, err := s.service.Keys(c.Request().Context(), caller(c))
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, keyList{viewEachKey(keys)})
}

func viewEachKey(keys []service.Key) []keyView {
	return table.Each(keys, func(key service.Key) keyView { return *viewKey(&key) })
}

// descentView is what revoking a key with its descendants would do.
type descentView struct {
	// The key asked about.
	Key keyView `json:"key"`
	// The working keys that would be revoked with it, oldest first.
	Descendants []keyView `json:"descendants"`
	// Working keys with no minted_by that it could have minted, to judge by their age and role. They would not be revoked.
	Untraced []keyView `json:"untraced"`
	// Whether the caller's own key descends from it. That key and its descendants would not be revoked.
	SparesCaller bool `json:"spares_caller"`
}

// @Summary		List a key's descendants
// @Description	These are the keys that it minted, the keys that those minted, and so on, even through a revoked key.
// @Tags			keys
// @Success		200	{object}	descentView	"What revoking it would do"
// @x-role			"owner"
// @ID				listDescendants
// @Router			/api/v1/groups/{group}/keys/{key}/descendants [get]
func (s *server) listDescendants(c echo.Context) error {
	descent, err := s.service.Descent(c.Request().Context(), caller(c), c.Param("key"))
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, descentView{
		*viewKey(descent.Key), viewEachKey(descent.Descendants), viewEachKey(descent.Untraced), descent.SparesCaller,
	})
}

// @Summary		Revoke a key
// @Description	It stops working at once, and its streams end. So do its descendants, apart from the caller's own key and those that descend from that.
// @Description	The key itself may be revoked already. A revocation that would leave no owner key is refused.
// @Tags			keys
// @Param			descendants	query		bool	false	"With false, its descendants go on working"	default(true)
// @Success		200			{object}	keyView	"The key"
// @x-role			"owner"
// @x-write		"plain"
// @ID				revokeKey
// @Router			/api/v1/groups/{group}/keys/{key} [delete]
func (s *server) revokeKey(c echo.Context) error {
	request, err := decodeWrite(c, nil)
	if err != nil {
		return err
	}
	descendants, err := choice(c, "descendants", "true", "false")
	if err != nil {
		return err
	}
	key, err := s.service.Revoke(c.Request().Context(), request, c.Param("key"), descendants != "false")
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, viewKey(key))
}

// qrRequest is sent in a body, so that a link's key is never in a URL.
type qrRequest struct {
	// 1 to 500 bytes.
	Text string `json:"text" example:"http://192.168.1.20:8080/"`
}

// qrView is a QR code, without its quiet zone.
type qrView struct {
	// From the top, with 1 for a dark module.
	Rows []string `json:"rows" example:"1111111,1000001"`
}

// @Summary	Make the QR code of a link
// @Tags		keys
// @Param		body	body		qrRequest	true	"The link"
// @Success	200		{object}	qrView		"The code"
// @x-role		"viewer"
// @x-example	{"text": "http://192.168.1.20:8080/"}
// @ID			makeQR
// @Router		/api/v1/groups/{group}/qr [post]
func makeQR(c echo.Context) error {
	var body qrRequest
	if err := decode(c, &body); err != nil {
		return err
	}
	if length := len(body.Text); length == 0 || length > 500 {
		return refusal.Invalid("text", "referee.count", refusal.Args{"value": length, "low": 1, "high": 500})
	}
	code, err := qr.Encode(body.Text)
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, qrView{table.Each(code, func(row []bool) string {
		return string(table.Each(row, func(dark bool) byte {
			if dark {
				return '1'
			}
			return '0'
		}))
	})})
}

func viewKeys(keys service.Keys) *table.KeysView {
	if keys == nil {
		return nil
	}
	return &table.KeysView{Owner: keys[service.Owner], Scorer: keys[service.Scorer], Viewer: keys[service.Viewer]}
}
