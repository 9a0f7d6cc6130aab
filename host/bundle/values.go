package bundle

import (
	"cmp"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/shell"
)

// values settles a preset's parameters as they are asked for, so that one
// which no entry in use needs may stay unset.
type values struct {
	Manifest
	// project is nil while a bundle is being built.
	project fs.FS
	set     map[string]string
}

func (v values) get(name string) (string, error) {
	param := v.Params[Name(name)]
	value, known, err := v.find(name, param)
	if err != nil {
		return "", err
	}
	if !known || value == "" && param.Default == nil {
		return "", fmt.Errorf("the parameter %q has no value (%s); add --set %s=%s", name,
			cmp.Or(param.Description, "it has no default"), name, cmp.Or(strings.Join(param.Choices, "|"), "VALUE"))
	}
	if err := param.check(value); err != nil {
		return "", fmt.Errorf("parameter %q: %w", name, err)
	}
	if param.Type != folderParam || v.project == nil {
		return value, nil
	}
	return v.existingFolder(name, value)
}

func (v values) find(name string, param Param) (value string, known bool, err error) {
	if value, isSet := v.set[name]; isSet {
		return value, true, nil
	}
	if v.project == nil {
		return param.sample(), true, nil
	}
	for _, clue := range param.Detect {
		file, err := v.fill(clue.File, asText)
		if err != nil {
			return "", false, err
		}
		if holds, err := clue.holds(v.project, file); holds || err != nil {
			return clue.Value, true, err
		}
	}
	if param.Default == nil {
		return "", false, nil
	}
	return string(*param.Default), true, nil
}

func (v values) existingFolder(name, written string) (string, error) {
	var folder layer.Folder
	if err := folder.UnmarshalValue(written); err != nil {
		return "", err
	}
	dir := cmp.Or(string(folder), ".")
	if info, err := fs.Stat(v.project, dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("the project has no folder %s; name one with --set %s=FOLDER, relative to its root", strict.Show(dir), name)
	}
	return dir, nil
}

func (v values) holds(when Conditions) (bool, error) {
	for _, condition := range when {
		name, wanted, compares := strings.Cut(condition, "=")
		value, err := v.get(name)
		if err != nil || compares && value != wanted || !compares && value == "" {
			return false, err
		}
	}
	return true, nil
}

func asText(_ Param, value string) string { return value }

func asShell(p Param, value string) string {
	switch p.Type {
	case commandParam:
		return value
	case wordsParam:
		words := strings.Fields(value)
		for i, word := range words {
			words[i] = shell.Quote(word)
		}
		return strings.Join(words, " ")
	}
	return shell.Quote(value)
}

// fill replaces the placeholders in s in one pass, so that a value's own braces stay.
func (v values) fill(s string, form func(Param, string) string) (string, error) {
	var pairs []string
	for _, name := range v.placeholders(s) {
		value, err := v.get(name)
		if err != nil {
			return "", err
		}
		pairs = append(pairs, placeholder(name), form(v.Params[Name(name)], value))
	}
	return strings.NewReplacer(pairs...).Replace(s), nil
}

// fillTree returns a copy of a TOML value with every string filled in. A
// string that is only a number's placeholder becomes that number.
func (v values) fillTree(node any) (any, error) {
	var err error
	switch node := node.(type) {
	case string:
		filled, err := v.fill(node, asText)
		if names := v.placeholders(node); err == nil && len(names) == 1 && node == placeholder(names[0]) && v.Params[Name(names[0])].Type == numberParam {
			return number(filled)
		}
		return filled, err
	case []any:
		list := make([]any, len(node))
		for i := 0; i < len(node) && err == nil; i++ {
			list[i], err = v.fillTree(node[i])
		}
		return list, err
	case strict.Table:
		table := strict.Table{}
		for key, value := range node {
			if table[key], err = v.fillTree(value); err != nil {
				return nil, err
			}
		}
		return table, nil
	}
	return node, nil
}

func number(s string) (any, error) {
	if whole, err := strconv.ParseInt(s, 10, 64); err == nil {
		return whole, nil
	}
	return strconv.ParseFloat(s, 64)
}
