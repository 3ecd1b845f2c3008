// Package kerneltest runs tests on every back end of the kernel.
package kerneltest

import (
	"context"
	"math"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"thalweg/core/kernel"
)

// Hosts returns each back end by name: the interpreter, and emitted modules run by wazero.
func Hosts(t testing.TB) map[string]kernel.Host {
	t.Helper()
	ctx := context.Background()
	runtime := wazero.NewRuntime(ctx)
	t.Cleanup(func() { _ = runtime.Close(ctx) })
	const onlyMemory = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01" + "\x07\x0a\x01\x06memory\x02\x00"
	env, err := runtime.InstantiateWithConfig(ctx, []byte(onlyMemory), wazero.NewModuleConfig().WithName("env"))
	if err != nil {
		t.Fatal(err)
	}
	return map[string]kernel.Host{"interpreter": nil, "simd": &host{t, runtime, env.Memory()}}
}

type host struct {
	t       testing.TB
	runtime wazero.Runtime
	memory  api.Memory
}

// Patience is none, so that a short test runs the emitted code too.
func (*host) Patience() int { return 0 }

func (h *host) Load(module []byte) kernel.Routine {
	instance, err := h.runtime.InstantiateWithConfig(context.Background(), module, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		h.t.Fatalf("emitted module: %v", err)
	}
	return routine{h, instance.ExportedFunction("run")}
}

type routine struct {
	*host
	run api.Function
}

// Call copies the blocks into the module's memory and back. Blocks that start together stay one block.
func (r routine) Call(n int, blocks [][]float64) int {
	const page = 1 << 16
	addresses := map[*float64]uint32{}
	size := uint32(8 * len(blocks))
	for _, b := range blocks {
		size += uint32(8 * len(b))
	}
	if size > r.memory.Size() {
		r.memory.Grow((size-r.memory.Size())/page + 1)
	}
	next := uint32(8 * len(blocks))
	for i, b := range blocks {
		if len(b) == 0 {
			continue
		}
		if _, placed := addresses[&b[0]]; !placed {
			addresses[&b[0]] = next
			for _, v := range b {
				r.memory.WriteUint64Le(next, math.Float64bits(v))
				next += 8
			}
		}
		r.memory.WriteUint32Le(uint32(8*i), addresses[&b[0]])
	}
	result, err := r.run.Call(context.Background(), uint64(n), 0)
	if err != nil {
		r.t.Fatalf("emitted module: %v", err)
	}
	for _, b := range blocks {
		for j := range b {
			b[j], _ = r.memory.ReadFloat64Le(addresses[&b[0]] + uint32(8*j))
		}
	}
	return int(int32(result[0]))
}
