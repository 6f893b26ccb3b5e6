package httpx

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAFormWithAPasswordIsNotKept(t *testing.T) {
	for body, kept := range map[string]bool{"name=ana": true, "name=ana&password=hush": false} {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/sign-in", strings.NewReader(body))
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		if form := keepForm(r); (form != nil) != kept {
			t.Errorf("%s is kept as %v", body, form)
		}
	}
}
