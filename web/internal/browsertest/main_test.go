package browsertest_test

import (
	"testing"

	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }
