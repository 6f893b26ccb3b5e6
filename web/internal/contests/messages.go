package contests

import (
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/templates/contestview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) messageForm(c echo.Context, id int64) error {
	subject, text := c.FormValue("subject"), c.FormValue("text")
	refusal := h.contests.Send(c.Request().Context(), httpx.Actor(c), id, subject, text)
	if refusal == nil {
		return backTo(c, id, nil)
	}
	v, err := h.pageView(c, id)
	if err != nil {
		return err
	}
	status, message := httpx.FormStatus(c, refusal)
	v.Error, v.Subject, v.Text = message, subject, text
	return httpx.Render(c, status, contestview.ContestPage(v))
}

func (h *handler) answerPage(c echo.Context, id int64) error { return h.showAnswer(c, id, nil, nil) }

func (h *handler) answerForm(c echo.Context, id int64) (err error) {
	m := contestdb.Message{Answer: c.FormValue("answer"), Public: c.FormValue("public") != ""}
	if m.ID, err = httpx.PathNumber(c, "message"); err != nil {
		return err
	}
	if refusal := h.contests.Answer(c.Request().Context(), httpx.Actor(c), id, m); refusal != nil {
		return h.showAnswer(c, id, &m, refusal)
	}
	return backTo(c, id, nil)
}

// showAnswer fills the form with what was typed, or else with what is stored.
func (h *handler) showAnswer(c echo.Context, id int64, typed *contestdb.Message, refusal error) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	messageID, err := httpx.PathNumber(c, "message")
	if err != nil {
		return err
	}
	found, err := h.contests.Find(ctx, by, id)
	if err != nil {
		return err
	}
	messages, err := h.contests.Messages(ctx, by, found)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(messages, func(m contestdb.Message) bool { return m.ID == messageID })
	if i < 0 {
		return echo.ErrNotFound
	} else if typed == nil {
		typed = &messages[i]
	}
	status, message := httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, contestview.AnswerPage(found, messages[i], *typed, message))
}
