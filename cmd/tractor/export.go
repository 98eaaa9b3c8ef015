package main

import (
	"context"

	"tractor/internal/service"
)

type exportCommand struct{ groupFlags }

func (cmd *exportCommand) Run(ctx context.Context, term terminal) error {
	return cmd.withGroup(ctx, func(svc *service.Service, owner service.Request) error {
		archive, err := svc.Export(ctx, owner.Caller)
		if err != nil {
			return err
		}
		return printJSON(term, archive)
	})
}
