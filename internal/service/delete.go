package service

import "context"

// SetDeleted takes a game out of the history and standings, or puts it back. Its log is kept either way.
func (s *Service) SetDeleted(ctx context.Context, request Request, id string, deleted bool) error {
	return s.write(ctx, request, func(w *write) error {
		record, err := w.Game(w.GroupID, id)
		if record, err = found(record, err, id); err != nil {
			return err
		}
		if err := w.CheckVersion(record.Version, false); err != nil || deleted == (record.DeletedAt != nil) {
			return err
		}
		if record.DeletedAt = nil; deleted {
			record.DeletedAt = &w.now
		}
		s.forgetGame(w, id)
		s.forgetGame(w, record.FollowsID)
		s.tell(w, recordNews(record))
		if err := w.Save(record); err != nil || deleted || record.TournamentID == "" {
			return err
		}
		return s.review(w, record.TournamentID)
	}, nil)
}
