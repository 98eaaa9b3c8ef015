//go:build js && wasm

// Command phone is the game's engine for the page, as WebAssembly. It defines
// one function, tractorAnswer, which is reconcile.Phone.Answer. A null snapshot
// stands for the last one, since copying it for every call fills a phone's memory.
package main

import (
	"syscall/js"

	"tractor/internal/reconcile"
)

func main() {
	var phone reconcile.Phone
	var snapshot string
	js.Global().Set("tractorAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if !args[0].IsNull() {
			snapshot = args[0].String()
		}
		return phone.Answer(snapshot, args[1].String(), args[2].String())
	}))
	select {}
}
