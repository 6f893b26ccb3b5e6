package contest

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/contestdb"
)

const (
	maxSubject    = 250 // characters
	maxUnanswered = 10  // of one person
)

// Messages returns what a person may read of a contest's announcements and questions,
// the latest first. They may tell of hidden problems, so they are not for onlookers.
func (cs *Contests) Messages(ctx context.Context, by account.Actor, c contestdb.Contest) ([]contestdb.Message, error) {
	if !by.Admin && !c.Member && c.Sitting == nil {
		return nil, nil
	}
	messages, err := cs.db.Messages(ctx, c.ID)
	if by.Admin {
		return messages, err
	}
	var shown []contestdb.Message
	for _, m := range messages {
		early := !c.Member && isEarly(m, c)
		if m.AuthorID != by.ID {
			m.AuthorID, m.Author = 0, ""
		}
		if m.AuthorID != 0 || m.Public && !early {
			shown = append(shown, m)
		}
	}
	return shown, err
}

// isEarly reports whether a message would spoil a sitting. A sitter hears each of the contest's
// messages at the minute that it came, and those from between its end and their start once they finish.
func isEarly(m contestdb.Message, c contestdb.Contest) bool {
	s := c.Sitting
	return s.Phase == assignmentdb.Upcoming || s.Phase == assignmentdb.Open && m.Changed.Before(s.Start) && m.Changed.Sub(c.Start) > s.Elapsed
}

// Send stores an admin's announcement, or a contestant's question.
func (cs *Contests) Send(ctx context.Context, by account.Actor, id int64, subject, text string) error {
	c, err := cs.Find(ctx, by, id)
	if err != nil {
		return err
	}
	m := contestdb.Message{AuthorID: by.ID, Public: by.Admin}
	if m.Subject, err = typed.Line("subject", subject, maxSubject); err != nil {
		return err
	}
	if by.Admin {
		m.Answer, err = checkText("announcement", text)
	} else if err = cs.checkAsker(ctx, by, c); err == nil {
		m.Question, err = checkText("question", text)
	}
	if err != nil {
		return err
	}
	return cs.db.AddMessage(ctx, id, m)
}

func (cs *Contests) checkAsker(ctx context.Context, by account.Actor, c contestdb.Contest) error {
	if !c.Member && c.Sitting == nil {
		return errs.Errorf(errs.Forbidden, "only a contestant can ask a question")
	}
	messages, err := cs.db.Messages(ctx, c.ID)
	if len(slices.DeleteFunc(messages, func(m contestdb.Message) bool { return m.AuthorID != by.ID || m.Answer != "" })) >= maxUnanswered {
		return errs.Errorf(errs.Busy, "you have %d questions that wait for an answer", maxUnanswered)
	}
	return err
}

// Answer sets the answer to a question, for its asker or for everyone. It also corrects an announcement.
func (cs *Contests) Answer(ctx context.Context, by account.Actor, id int64, m contestdb.Message) (err error) {
	if _, err := cs.findAsAdmin(ctx, by, id, "answer a question"); err != nil {
		return err
	}
	if m.Answer, err = checkText("answer", m.Answer); err != nil {
		return err
	}
	return errs.Missing(cs.db.Answer(ctx, id, m), "the contest has no question %d", m.ID)
}

func checkText(what, text string) (string, error) {
	if text = typed.Text(text); text == "" {
		return "", errs.Errorf(errs.Invalid, "the %s is empty", what)
	}
	return typed.CheckLength(what, text, contestdb.MaxMessage)
}
