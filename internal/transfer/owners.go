package transfer

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// owners returns, by id, a text that identifies each account in a bundle. It is
// made of the name and the microsecond of joining, so it matches in a restored
// backup, and not for another person who has the name elsewhere.
func (tr *Transfer) owners(ctx context.Context) (map[int64]string, error) {
	users, err := accountdb.New(tr.file).Users(ctx)
	owners := map[int64]string{}
	for _, u := range users {
		owners[u.ID] = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, u.CreatedAt.UnixMicro(), " ", typed.NameKey(u.Name))))
	}
	return owners, err
}
