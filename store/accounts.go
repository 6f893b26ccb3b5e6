package store

import (
	"github.com/contestarchive/contest-archive/internal/account/accountdb"
)

type accountQueries = accountdb.Queries

// The records of accounts.
//
// Deprecated: Run "archive user".
type (
	User           = accountdb.User
	Login          = accountdb.Login
	Credential     = accountdb.Credential
	CredentialKind = accountdb.CredentialKind
	Invitation     = accountdb.Invitation
)

// The kinds of credential.
const (
	Session = accountdb.Session
	Token   = accountdb.Token
)

// ErrNameTaken refuses a second account with one name.
var ErrNameTaken = accountdb.ErrNameTaken
