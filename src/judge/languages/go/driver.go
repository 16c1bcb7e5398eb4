// Serves the function or the class that call.go names. Its types come from reflection, so nothing is rounded.
//
// It shares the solution's package, so all its names begin with `solverlab`.
package main

import (
	solverlabBufio "bufio"
	solverlabJSON "encoding/json"
	solverlabFmt "fmt"
	solverlabMath "math"
	solverlabOS "os"
	solverlabReflect "reflect"
	solverlabStrconv "strconv"
	solverlabStrings "strings"
	solverlabTime "time"
)

func solverlabLinks(node solverlabReflect.Value) []solverlabReflect.Value {
	if left := node.Elem().FieldByName("Left"); left.IsValid() {
		return []solverlabReflect.Value{left, node.Elem().FieldByName("Right")}
	}
	return []solverlabReflect.Value{node.Elem().FieldByName("Next")}
}

// The nodes of the last list or tree.
var solverlabLatest []solverlabReflect.Value

func solverlabFill(into solverlabReflect.Value, from interface{}) {
	switch from := from.(type) {
	case solverlabJSON.Number:
		if into.CanFloat() {
			number, _ := from.Float64()
			into.SetFloat(number)
		} else if into.Kind() == solverlabReflect.Ptr {
			number, _ := from.Int64()
			for _, node := range solverlabLatest {
				if node.Elem().FieldByName("Val").Int() == number {
					into.Set(node)
				}
			}
		} else {
			number, _ := from.Int64()
			into.Set(solverlabReflect.ValueOf(number).Convert(into.Type()))
		}
	case string:
		if into.Kind() == solverlabReflect.String {
			into.SetString(from)
		} else {
			into.Set(solverlabReflect.ValueOf([]rune(from)[0]).Convert(into.Type()))
		}
	case bool:
		into.SetBool(from)
	case []interface{}:
		if into.Kind() == solverlabReflect.Slice {
			into.Set(solverlabReflect.MakeSlice(into.Type(), len(from), len(from)))
		} else {
			solverlabLatest = nil
		}
		open := []solverlabReflect.Value{into}
		for index, item := range from {
			if into.Kind() == solverlabReflect.Slice {
				solverlabFill(into.Index(index), item)
			} else if item != nil {
				open[index].Set(solverlabReflect.New(into.Type().Elem()))
				solverlabFill(open[index].Elem().FieldByName("Val"), item)
				solverlabLatest = append(solverlabLatest, open[index])
				open = append(open, solverlabLinks(open[index])...)
			}
		}
	}
}

// The kind is the problem's type for the value.
func solverlabPlain(value solverlabReflect.Value, kind string) interface{} {
	items := []interface{}{}
	isNode := value.Kind() == solverlabReflect.Ptr
	if (isNode || solverlabStrings.HasSuffix(kind, "Node")) && !solverlabStrings.HasSuffix(value.Type().String(), "."+kind) {
		return map[string]string{"error": "the answer is a " + value.Type().String() + ", and no " + kind}
	}
	switch value.Kind() {
	case solverlabReflect.Uint8:
		return string(rune(value.Uint()))
	case solverlabReflect.Float32, solverlabReflect.Float64:
		if number := value.Float(); solverlabMath.IsInf(number, 0) || solverlabMath.IsNaN(number) {
			return solverlabStrings.NewReplacer("+", "", "Inf", "Infinity").Replace(solverlabFmt.Sprint(number))
		}
		return solverlabJSON.Number(solverlabStrconv.FormatFloat(value.Float(), 'e', -1, 64))
	case solverlabReflect.Slice, solverlabReflect.Array:
		for index := 0; index < value.Len(); index++ {
			items = append(items, solverlabPlain(value.Index(index), solverlabStrings.TrimSuffix(kind, "[]")))
		}
	case solverlabReflect.Ptr:
		nodes := []solverlabReflect.Value{value}
		for index := 0; index < len(nodes); index++ {
			if len(nodes) > 2000000 {
				panic("the nodes of the answer form a cycle")
			}
			if !nodes[index].IsNil() {
				items = append(items, make([]interface{}, index-len(items))...)
				items = append(items, nodes[index].Elem().FieldByName("Val").Interface())
				nodes = append(nodes, solverlabLinks(nodes[index])...)
			}
		}
	default:
		return value.Interface()
	}
	return items
}

type solverlabCall struct {
	function func() interface{}
	// The argument that holds the answer afterwards, or -1.
	changed int
	kind    string
}

// What a failed `assume` panics with, and the answer that it leads to.
type solverlabRefused struct {
	Assume bool `json:"assume"`
}

var solverlabSpent solverlabTime.Duration

// A build that counts sets this.
var solverlabTakeCounts func() []byte

// `inputs` holds the object, if it is a method.
func (call solverlabCall) run(inputs []solverlabReflect.Value, arguments []interface{}, writes bool) (results []solverlabReflect.Value, answer interface{}) {
	function, cycle := solverlabReflect.ValueOf(call.function()), int64(-1)
	if last := len(arguments) - 1; len(inputs)+last == function.Type().NumIn() {
		cycle, _ = arguments[last].(solverlabJSON.Number).Int64()
		arguments = arguments[:last]
	}
	for _, argument := range arguments {
		input := solverlabReflect.New(function.Type().In(len(inputs))).Elem()
		solverlabFill(input, argument)
		inputs = append(inputs, input)
	}
	if cycle >= 0 {
		solverlabLinks(solverlabLatest[len(solverlabLatest)-1])[0].Set(solverlabLatest[cycle])
	}
	defer func() {
		if cause := recover(); cause == (solverlabRefused{}) {
			answer = cause
		} else if cause != nil {
			panic(cause)
		}
	}()
	// Making the input is no part of a solve.
	if solverlabTakeCounts != nil && len(inputs) == len(arguments) {
		solverlabTakeCounts()
	}
	start := solverlabTime.Now()
	results = function.Call(inputs)
	solverlabSpent += solverlabTime.Since(start)
	if call.changed >= 0 {
		results = inputs[len(inputs)-len(arguments)+call.changed:]
	}
	if writes && call.kind != "void" {
		answer = solverlabPlain(results[0], call.kind)
	}
	return
}

func solverlabUseClass(names, arguments []interface{}, writes bool) interface{} {
	made, first := solverlabFirst.run(nil, arguments[0].([]interface{}), writes)
	answers := []interface{}{first}
	if made == nil {
		return answers
	}
	object := made[0]
	if object.Kind() != solverlabReflect.Ptr {
		object = solverlabReflect.New(made[0].Type())
		object.Elem().Set(made[0])
	}
	for index := 1; index < len(names); index++ {
		_, answer := solverlabMethods[names[index].(string)].run([]solverlabReflect.Value{object}, arguments[index].([]interface{}), writes)
		answers = append(answers, answer)
	}
	return answers
}

func solverlabSolve(cases [][]interface{}, passes int) interface{} {
	answers, counts := make([]interface{}, len(cases)), []solverlabJSON.RawMessage{}
	solverlabSpent = 0
	for pass := 1; pass <= passes; pass++ {
		for index, arguments := range cases {
			if len(solverlabMethods) == 0 {
				_, answers[index] = solverlabFirst.run(nil, arguments, pass == passes)
			} else {
				answers[index] = solverlabUseClass(arguments[0].([]interface{}), arguments[1].([]interface{}), pass == passes)
			}
			if solverlabTakeCounts != nil && pass == passes {
				counts = append(counts, solverlabTakeCounts())
			}
		}
	}
	return map[string]interface{}{"answers": answers, "counts": counts, "ns": solverlabSpent}
}

func main() {
	requests, replies := solverlabBufio.NewReader(solverlabOS.NewFile(3, "")), solverlabOS.NewFile(4, "")
	reply := []byte(`{"protocol":1,"problems":[]}`)
	var cases [][]interface{}
	for {
		solverlabFmt.Fprintf(replies, "@solverlab %s\n", reply)
		line, err := requests.ReadString('\n')
		if err != nil {
			return
		}
		var op string
		var take, passes int
		solverlabFmt.Sscan(line, &op, &take, &passes)
		if reply = []byte("{}"); op == "solve" {
			reply, _ = solverlabJSON.Marshal(solverlabSolve(cases[:take], passes))
			continue
		}
		cases = make([][]interface{}, take)
		for index := range cases {
			line, _ = requests.ReadString('\n')
			decoder := solverlabJSON.NewDecoder(solverlabStrings.NewReader(line))
			decoder.UseNumber()
			decoder.Decode(&cases[index])
		}
	}
}
