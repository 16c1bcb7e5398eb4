// Counts the work at each line of a solution, to which `steps.rs` has added calls of these hooks.
//
// The standard library calls them too, and may import only itself. So this file joins one of its packages.
package ring

import (
	"runtime"
	"strconv"
	"unsafe"
)

// Work is kept in bytes, of which so many make one step.
const solverlabStep, solverlabFrameBytes = 32, 128

// Line 0 gets all that is done outside the solution.
var solverlabWork [1 << 16]uint64
var solverlabLine uint16
var solverlabMemory runtime.MemStats
var solverlabDepth, solverlabDeepest int

// A library passes 0, and so leaves the work to the line that has called it.
func Step(line uint16) bool {
	if line > 0 {
		solverlabLine = line
	}
	solverlabWork[solverlabLine] += solverlabStep
	return true
}

func Enter() uint16 {
	if solverlabDepth++; solverlabDepth > solverlabDeepest {
		solverlabDeepest = solverlabDepth
	}
	return solverlabLine
}

func Leave(caller uint16) { solverlabLine, solverlabDepth = caller, solverlabDepth-1 }

// An item is taken to have 8 bytes.
func Moved(items int) int {
	solverlabWork[solverlabLine] += 8 * uint64(items)
	return items
}

// For a slice or a string, which both have their length in their second word.
func Copied[T any](items T) T {
	Moved((*[2]int)(unsafe.Pointer(&items))[1])
	return items
}

// For a search that goes through all of a text, and for one that gives the place where it ends or else -1.
func Counted(length, count int) int {
	solverlabWork[solverlabLine] += uint64(length)
	return count
}

func Found(length, place int) int {
	if place >= 0 {
		length = place
	}
	return Counted(length, place)
}

// For the result of a `+`.
func Added[T any](sum T) {
	if text, is := any(sum).(string); is {
		solverlabWork[solverlabLine] += uint64(len(text))
	}
}

// The counts since the last time, as JSON.
func TakeCounts() []byte {
	before := solverlabMemory.TotalAlloc
	runtime.ReadMemStats(&solverlabMemory)
	defer runtime.ReadMemStats(&solverlabMemory)
	allocated := strconv.FormatUint(solverlabMemory.TotalAlloc-before, 10)
	lines, total, stack := "", uint64(0), solverlabDeepest*solverlabFrameBytes
	for line, work := range solverlabWork[1:] {
		if total += work; work > 0 {
			steps := strconv.FormatFloat(float64(work)/solverlabStep, 'f', -1, 64)
			lines += `,{"line":` + strconv.Itoa(line+1) + `,"work":` + steps + "}"
			solverlabWork[line+1] = 0
		}
	}
	solverlabLine, solverlabDepth, solverlabDeepest = 0, 0, 0
	if lines != "" {
		lines = lines[1:]
	}
	steps := strconv.FormatUint(total/solverlabStep, 10)
	return []byte(`{"steps":` + steps + `,"stack":` + strconv.Itoa(stack) + `,"allocated":` + allocated + `,"lines":[` + lines + "]}")
}
