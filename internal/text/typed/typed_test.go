package typed_test

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
)

func TestChoose(t *testing.T) {
	formats := []string{"CSV", "XLSX"}
	for value, want := range map[string]string{"": "CSV", "csv": "CSV", "xlsx": "XLSX"} {
		if got, err := typed.Choose("format", value, formats, strings.ToLower); got != want || err != nil {
			t.Errorf("%q chose %q (%v), want %q", value, got, err, want)
		}
	}
	_, err := typed.Choose("format", "pdf", formats, strings.ToLower)
	if errs.KindOf(err) != errs.Invalid || err.Error() != `format cannot be "pdf": choose from csv, xlsx` {
		t.Errorf("an unknown value gave %v", err)
	}
}
