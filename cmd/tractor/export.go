package main

import (
	"context"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"tractor/internal/service"
)

type exportCommand struct{ groupFlags }

func (cmd *exportCommand) Run(ctx context.Context, term terminal) error {
	if err := cmd.exists(); err != nil {
		return err
	}
	return service.Reading(ctx, cmd.DB, time.Now, func(svc *service.Service) error {
		owner, err := cmd.owner(ctx, svc)
		if err != nil {
			return err
		}
		export, err := svc.Export(ctx, owner)
		if err != nil {
			return err
		}
		return export.Write(term.out, jsontext.WithIndent("  "))
	})
}
