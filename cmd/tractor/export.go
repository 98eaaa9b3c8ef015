package main

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"tractor/internal/service"
)

type exportCommand struct{ groupFlags }

func (cmd *exportCommand) Run(ctx context.Context, term terminal) error {
	return cmd.withGroup(ctx, func(svc *service.Service, owner service.Request) error {
		export, err := svc.Export(ctx, owner.Caller)
		if err != nil {
			return err
		}
		return export.Write(term.out, jsontext.WithIndent("  "))
	})
}
