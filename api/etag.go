package api

import (
	"regexp"

	"github.com/labstack/echo/v4"
)

// codingSuffix is what a proxy adds to an ETag when it compresses the answer: Caddy and Apache turn "1" into "1-gzip".
var codingSuffix = regexp.MustCompile(`-(gzip|zstd|br|deflate)\b`)

// restoreETags turns the tags that a client sends back into those that the server gave out.
func restoreETags(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		for _, name := range [...]string{"If-Match", "If-None-Match"} {
			lines := c.Request().Header[name]
			for i, line := range lines {
				// An empty header would be no condition at all.
				if restored := codingSuffix.ReplaceAllLiteralString(line, ""); restored != "" {
					lines[i] = restored
				}
			}
		}
		return next(c)
	}
}
