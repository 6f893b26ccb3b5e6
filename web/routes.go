package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// An access is what a route asks of whoever calls it.
type access int

const (
	_      access = iota // so that a route cannot leave it out
	anyone               // even in a private archive
	reader               // needs an account only in a private archive
	writer               // needs an account, once the archive has any
	member               // is about the visitor's own account
	admin
)

type route struct {
	method, path string
	access       access
	handle       echo.HandlerFunc
}

// routes lists every route. [server.admit] enforces their access.
func (s *server) routes() []route {
	const get, post = http.MethodGet, http.MethodPost
	return []route{
		{get, "/static/:version/*", anyone, s.assets.serve},
		{get, "/favicon.ico", anyone, s.assets.favicon},
		{get, "/healthz", anyone, s.health},
		{get, "/metrics", reader, s.metrics.serve},

		{get, "/sign-in", anyone, s.signInPage},
		{post, "/sign-in", anyone, s.signInForm},
		{post, "/sign-out", anyone, s.signOutForm},
		{get, "/join/:secret", anyone, s.joinPage},
		{post, "/join/:secret", anyone, s.joinForm},
		{get, "/account", member, s.accountPage},
		{post, "/account/password", member, s.passwordForm},
		{post, "/account/tokens", member, s.tokenForm},
		{post, "/account/credentials/:id/revoke", member, s.revokeForm},
		{get, "/people", admin, s.peoplePage},
		{post, "/people/:id", admin, s.personForm},
		{post, "/invitations", admin, s.inviteForm},
		{post, "/invitations/:id/revoke", admin, s.revokeInvitationForm},

		{get, "/", reader, s.homePage},
		{get, "/problems/:slug", reader, s.problemPage},
		{get, "/problems/:slug/thumbnail.svg", reader, s.sampleThumbnail},
		{get, "/problems/:slug/input", reader, s.generatedInput},
		{post, "/problems/:slug/puzzles", writer, s.limited(searches, s.setPuzzle)},
		{get, "/submissions", reader, s.historyPage},
		{post, "/submissions", writer, s.limited(uploads, s.uploadForm)},
		{post, "/submissions/hide", writer, s.hideForm},
		{get, "/submissions/:id", reader, s.submissionPage},
		{post, "/submissions/:id/answer", writer, s.limited(uploads, s.answerForm)},
		{post, "/submissions/:id/tags", writer, s.tagsForm},
		{post, "/submissions/:id/erase", admin, s.eraseForm},

		{get, "/problems/:slug/best", reader, s.recordsPage},
		{get, "/submissions/:id/cases/:n", reader, s.casePage},
		{get, "/submissions/:id/cases/:n/replay.gif", reader, s.replayGIF},
		{get, "/submissions/:id/cases/:n/board.svg", reader, s.boardSVG},
		{get, "/submissions/:id/cases/:n/thumbnail.svg", reader, s.thumbnail},
		{get, "/submissions/:id/cases/:n/search", reader, s.searchParts},
		{post, "/submissions/:id/cases/:n/search", writer, s.limited(searches, s.startSearch)},
		{post, "/submissions/:id/cases/:n/search/cancel", writer, s.cancelSearch},
		{get, "/boards/:id", reader, s.casePage},
		{get, "/boards/:id/replay.gif", reader, s.replayGIF},
		{get, "/boards/:id/board.svg", reader, s.boardSVG},
		{get, "/boards/:id/thumbnail.svg", reader, s.thumbnail},
		{get, "/boards/:id/search", reader, s.searchParts},
		{post, "/boards/:id/search", writer, s.limited(searches, s.startSearch)},
		{post, "/boards/:id/search/cancel", writer, s.cancelSearch},
		{post, "/boards/:id/hints", reader, s.limited(searches, s.hint)},
		{post, "/boards/:id/check", reader, s.checkSketch},
		{post, "/boards/:id/submissions", writer, s.limited(uploads, s.submitSketch)},
		{post, "/boards/:id/games", writer, s.limited(uploads, s.saveGame)},
		{post, "/boards/:id/games/:game/erase", admin, s.eraseGame},

		{post, "/api/v1/submissions", writer, s.limited(uploads, s.apiUpload)},
		{get, "/api/v1/submissions", reader, s.apiSubmissions},
		{get, "/api/v1/submissions/:id", reader, s.apiSubmission},
		{get, "/api/v1/submissions/:id/input", reader, s.apiInput},
		{get, "/api/v1/submissions/:id/output", reader, s.apiOutput},
		{get, "/api/v1/submissions/:id/answer", reader, s.apiGivenOutput},
		{get, "/api/v1/submissions/:id/report", reader, s.apiReport},
		{get, "/api/v1/submissions/:id/cases/:n", reader, s.apiCase},
		{get, "/api/v1/export", reader, s.apiExport},
		{get, "/api/v1/openapi.yaml", reader, apiDocument},

		{get, "/searches", reader, s.searchesPage},
		{get, "/submissions/:id/searches", reader, s.caseSearchParts},
		{post, "/submissions/:id/searches", writer, s.limited(searches, s.changeSearches(s.analyseAll))},
		{post, "/submissions/:id/searches/cancel", writer, s.changeSearches(s.cancelAll)},
		{get, "/api/v1/searches", reader, s.apiSearches},
		{get, "/api/v1/submissions/:id/analyses", reader, s.apiAnalyses},
		{post, "/api/v1/submissions/:id/analyses", writer, s.limited(searches, s.apiAnalyses)},
		{http.MethodDelete, "/api/v1/submissions/:id/analyses", writer, s.apiAnalyses},
		{get, "/api/v1/boards/:id/analysis", reader, s.apiAnalysis},
		{post, "/api/v1/boards/:id/analysis", writer, s.limited(searches, s.apiAnalysis)},
		{http.MethodDelete, "/api/v1/boards/:id/analysis", writer, s.apiAnalysis},
	}
}
