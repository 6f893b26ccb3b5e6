package store

import (
	"github.com/contestarchive/contest-archive/internal/account/accountdb"
)

type accountQueries = accountdb.Queries

type (
	// A User is an account.
	User = accountdb.User
	// A Login is what a user signs in with.
	Login = accountdb.Login
	// A Credential is a secret that stands for a user.
	Credential = accountdb.Credential
	// A CredentialKind tells a browser's session from a script's token.
	CredentialKind = accountdb.CredentialKind
	// An Invitation lets people choose a password.
	Invitation = accountdb.Invitation
)

// The kinds of credential.
const (
	Session = accountdb.Session
	Token   = accountdb.Token
)

// ErrNameTaken refuses a second account with one name.
var ErrNameTaken = accountdb.ErrNameTaken
