package accounts

import (
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/templates/accountview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) newGroupForm(c echo.Context) error {
	id, err := h.accounts.AddGroup(c.Request().Context(), httpx.Actor(c), c.FormValue("name"))
	if err != nil {
		return h.showPeople(c, err)
	}
	return c.Redirect(http.StatusSeeOther, accountview.GroupURL(id))
}

func (h *handler) groupPage(c echo.Context) error { return h.showGroup(c, nil) }

func (h *handler) showGroup(c echo.Context, refusal error) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	id, idErr := httpx.PathNumber(c, "id")
	groups, groupsErr := h.accounts.Groups(ctx, by)
	people, err := h.accounts.List(ctx, by)
	if err := errors.Join(idErr, groupsErr, err); err != nil {
		return err
	}
	i := slices.IndexFunc(groups, func(g accountdb.Group) bool { return g.ID == id })
	if i < 0 {
		return errs.Errorf(errs.NotFound, "there is no group %d", id)
	}
	v := accountview.Group{Saved: groups[i], Typed: groups[i], People: people}
	if name := c.FormValue("name"); name != "" {
		v.Saved.Members, v.Typed = httpx.FormIDs(c, "was"), accountdb.Group{Name: name, Members: httpx.FormIDs(c, "person")}
	}
	var status int
	status, v.Error = httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, accountview.GroupPage(v))
}

// groupForm changes only what was changed in the form, so an old tab undoes nothing.
func (h *handler) groupForm(c echo.Context, id int64) error {
	without := func(ids, others []int64) []int64 {
		return slices.DeleteFunc(slices.Clone(ids), func(id int64) bool { return slices.Contains(others, id) })
	}
	was, ticked := httpx.FormIDs(c, "was"), httpx.FormIDs(c, "person")
	change := accountdb.GroupChange{Join: without(ticked, was), Leave: without(was, ticked)}
	if name := c.FormValue("name"); name != c.FormValue("old_name") {
		change.Name = name
	}
	return h.afterGroupForm(c, h.accounts.ChangeGroup(c.Request().Context(), httpx.Actor(c), id, change))
}

func (h *handler) eraseGroupForm(c echo.Context, id int64) error {
	return h.afterGroupForm(c, h.accounts.EraseGroup(c.Request().Context(), httpx.Actor(c), id))
}

func (h *handler) afterGroupForm(c echo.Context, refusal error) error {
	if refusal != nil {
		return h.showGroup(c, refusal)
	}
	return c.Redirect(http.StatusSeeOther, "/people#groups")
}
