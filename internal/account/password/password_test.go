package password

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
)

func TestMatches(t *testing.T) {
	hash, err := Hash(t.Context(), "crème brûlée")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatal(hash, err)
	}
	if again, _ := Hash(t.Context(), "crème brûlée"); again == hash {
		t.Error("two hashes share a salt")
	}
	for typed, want := range map[string]bool{"crème brûlée": true, "cre\u0300me bru\u0302le\u0301e": true, "Crème brûlée": false, "": false} {
		if got, err := Matches(t.Context(), hash, typed); got != want || err != nil {
			t.Errorf("%q: %t, %v", typed, got, err)
		}
	}
	for _, damaged := range []string{"plain", hash[:len(hash)-8], strings.Replace(hash, "t=2", "t=0", 1)} {
		if ok, err := Matches(t.Context(), damaged, "crème brûlée"); ok || !errors.Is(err, errDamaged) {
			t.Errorf("%q: %t, %v", damaged, ok, err)
		}
	}
}

func TestNoHashCostsAsMuchAsAny(t *testing.T) {
	hash, _ := Hash(t.Context(), "")
	known, _, _ := parse(hash)
	unknown, _, _ := parse("")
	if known.salt, unknown.salt = nil, nil; !reflect.DeepEqual(known, unknown) {
		t.Errorf("%v and %v differ", known, unknown)
	}
	if ok, err := Matches(t.Context(), "", ""); ok || err != nil {
		t.Error(ok, err)
	}
}

func TestHashesWaitTheirTurn(t *testing.T) {
	turn <- struct{}{}
	defer func() { <-turn }()
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if ok, err := Matches(ctx, "", ""); ok || !errors.Is(err, context.Canceled) {
		t.Error(ok, err)
	}
}
