package main

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// exportedPrefix starts with a capital, so that apidiff takes a name such as
// "API store.Open" for an exported one.
const exportedPrefix = "API "

// A merger copies the exported names of a module's packages into one package,
// with every type of the module that they mention.
//
// A copied type has an unexported name, such as "store.DB". apidiff pairs such
// types by where they are used and not by name, and then compares their fields
// and methods. An instance of a generic type is copied as a plain type. A generic
// declaration is not copied, so the types in it are compared by package and name.
type merger struct {
	module string
	merged *types.Package
	copies typeutil.Map // of each named type
}

func newMerger(module string) *merger {
	return &merger{module: module, merged: types.NewPackage(module, "merged")}
}

// add copies a package's exported names.
func (m *merger) add(p *types.Package) {
	scope := m.merged.Scope()
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		object := p.Scope().Lookup(name)
		name, t := exportedPrefix+strings.TrimPrefix(p.Path(), m.module+"/")+"."+name, m.copy(object.Type())
		switch object := object.(type) {
		case *types.Const:
			scope.Insert(types.NewConst(token.NoPos, m.merged, name, t, object.Val()))
		case *types.Var:
			scope.Insert(types.NewVar(token.NoPos, m.merged, name, t))
		case *types.Func:
			scope.Insert(types.NewFunc(token.NoPos, m.merged, name, t.(*types.Signature)))
		case *types.TypeName:
			scope.Insert(types.NewTypeName(token.NoPos, m.merged, name, t))
		}
	}
}

func (m *merger) copy(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return m.named(t)
	case *types.Pointer:
		return types.NewPointer(m.copy(t.Elem()))
	case *types.Slice:
		return types.NewSlice(m.copy(t.Elem()))
	case *types.Array:
		return types.NewArray(m.copy(t.Elem()), t.Len())
	case *types.Map:
		return types.NewMap(m.copy(t.Key()), m.copy(t.Elem()))
	case *types.Chan:
		return types.NewChan(t.Dir(), m.copy(t.Elem()))
	case *types.Signature:
		if t.TypeParams().Len() == 0 {
			return m.signature(nil, t)
		}
	case *types.Struct:
		var fields []*types.Var
		for f := range t.Fields() {
			fields = append(fields, types.NewField(token.NoPos, m.merged, f.Name(), m.copy(f.Type()), f.Embedded()))
		}
		return types.NewStruct(fields, nil)
	case *types.Interface:
		if t.IsMethodSet() {
			var methods []*types.Func
			for f := range t.Methods() {
				methods = append(methods, m.method(f))
			}
			return types.NewInterfaceType(methods, nil).Complete()
		}
	}
	return t
}

func (m *merger) named(t *types.Named) types.Type {
	p := t.Obj().Pkg()
	ours := p != nil && strings.HasPrefix(p.Path()+"/", m.module+"/")
	switch {
	case !ours && t.TypeArgs().Len() > 0: // such as iter.Seq[store.Game]
		var args []types.Type
		for arg := range t.TypeArgs().Types() {
			args = append(args, m.copy(arg))
		}
		instance, _ := types.Instantiate(nil, t.Origin(), args, false) // only validation can fail
		return instance
	case !ours, t.TypeParams().Len() > t.TypeArgs().Len():
		return t
	}
	if c, ok := m.copies.At(t).(*types.Named); ok {
		return c
	}
	// The copy is recorded before it is filled in, because a type may mention itself.
	c := types.NewNamed(types.NewTypeName(token.NoPos, m.merged, p.Name()+"."+t.Obj().Name(), nil), nil, nil)
	m.copies.Set(t, c)
	c.SetUnderlying(m.copy(t.Underlying()))
	for f := range t.Methods() {
		c.AddMethod(m.method(f))
	}
	return c
}

func (m *merger) method(f *types.Func) *types.Func {
	receiver := f.Signature().Recv()
	if _, unnamed := receiver.Type().(*types.Interface); unnamed {
		receiver = nil // copying it would lead back here
	} else {
		receiver = m.param(receiver)
	}
	return types.NewFunc(token.NoPos, m.merged, f.Name(), m.signature(receiver, f.Signature()))
}

func (m *merger) signature(receiver *types.Var, s *types.Signature) *types.Signature {
	return types.NewSignatureType(receiver, nil, nil, m.tuple(s.Params()), m.tuple(s.Results()), s.Variadic())
}

func (m *merger) tuple(t *types.Tuple) *types.Tuple {
	var params []*types.Var
	for v := range t.Variables() {
		params = append(params, m.param(v))
	}
	return types.NewTuple(params...)
}

func (m *merger) param(v *types.Var) *types.Var {
	return types.NewParam(token.NoPos, m.merged, v.Name(), m.copy(v.Type()))
}
