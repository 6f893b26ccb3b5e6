package uploads

import (
	"cmp"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// An upload is what a request to store inputs holds.
type upload struct {
	fields url.Values      // the query's, and the form's other than files
	files  []unpack.Upload // the inputs
	answer []byte          // a program's output; nil for none

	chosen []string // the names of all the files, the output's too
}

// readUpload reads a multipart form, or else takes the whole body as one input,
// whatever type it claims: curl calls any data a form.
func readUpload(r *http.Request) (upload, error) {
	u := upload{fields: r.URL.Query()}
	mediaType, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // no type is raw too
	if mediaType != "multipart/form-data" {
		data, err := httpx.ReadAll(r.Body, r.ContentLength)
		u.files = []unpack.Upload{{Name: u.fields.Get("name"), Data: data}}
		return u, httpx.Unreadable(err)
	}
	form := multipart.NewReader(r.Body, params["boundary"])
	for parts := 0; parts <= unpack.MaxEntries; parts++ {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a form that was cut short
			return u, nil
		}
		if err == nil {
			err = u.add(part)
		}
		if err != nil {
			return u, httpx.Unreadable(err)
		}
	}
	return u, errs.Errorf(errs.TooLarge, "the upload is past the limit of %d files", unpack.MaxEntries)
}

func (u *upload) add(part *multipart.Part) error {
	data, err := httpx.ReadAll(part, 0)
	// Part.FileName would drop the folders, and with them the difference between
	// week3/a.in and week4/a.in. The name is only ever shown.
	_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	field := params["name"]
	name, isFile := params["filename"]
	if name != "" {
		u.chosen = append(u.chosen, name)
	}
	switch {
	case err != nil:
		return err
	case isFile && name == "" && len(data) == 0: // a file box that was left empty
	case field == "answer":
		u.answer = data
	case isFile || field == "input" || field == "file":
		u.files = append(u.files, unpack.Upload{Name: name, Data: data})
	default:
		// A browser sends every line break of a text box as CRLF.
		u.fields.Add(field, strings.ReplaceAll(string(data), "\r\n", "\n"))
	}
	return nil
}

// takeTexts moves what was typed in the text boxes among the files. The form that
// mends an input comes with the old texts in its boxes, so there a file replaces them.
func (u *upload) takeTexts() error {
	mending := u.fields.Has("mending")
	if text := u.fields.Get("text"); strings.TrimSpace(text) != "" && (!mending || len(u.files) == 0) {
		u.files = append(u.files, unpack.Upload{Name: "pasted text", Data: []byte(text)})
	}
	if text := u.fields.Get("answer_text"); strings.TrimSpace(text) != "" && (!mending || u.answer == nil) {
		if u.answer != nil {
			return errs.Errorf(errs.Invalid, "the program's output came both as a file and as text: give one of them")
		}
		u.answer = []byte(text)
	}
	return nil
}

// isBatch reports whether the upload may hold more than one input.
func (u upload) isBatch() bool {
	inOwnFolder := u.flag("submitter_from_folder") && len(u.chosen) == 1 && strings.Contains(u.chosen[0], "/")
	return len(u.files) > 1 || inOwnFolder || unpack.IsArchive(u.files[0].Name, u.files[0].Data)
}

// common returns what the upload says of all its inputs.
func (u upload) common() submission.Upload {
	level, err := strconv.Atoi(cmp.Or(u.fields.Get("submitter_level"), "0"))
	if err != nil {
		level = -1 // no level has it, so the refusal lists those that there are
	}
	return submission.Upload{
		SubmitterFromFolder: u.flag("submitter_from_folder") || level != 0, SubmitterLevel: level, PublishPackage: u.flag("publish_package"),
		Problem: u.fields.Get("problem"), Format: u.fields.Get("from"),
		Strict: u.flag("strict"), CheckPastedOutput: u.flag("check_pasted_output"),
		Submitter: u.fields.Get("submitter"), Credit: strings.TrimSpace(u.fields.Get("credit")), Note: u.fields.Get("note"),
		Tags: append(u.fields["tag"], u.fields["tags"]...),
	}
}

// flag reports whether a checkbox is ticked, or a parameter is on.
func (u upload) flag(name string) bool {
	value := strings.ToLower(u.fields.Get(name))
	return u.fields.Has(name) && value != "0" && value != "false" && value != "no"
}

// single returns the upload of an only input.
func (u upload) single() submission.Upload {
	one := u.common()
	one.Name, one.Input, one.Answer = cmp.Or(strings.TrimSpace(u.fields.Get("name")), u.files[0].Name), u.files[0].Data, u.answer
	return one
}

// ReadAnswer reads a form that holds only a program's output. It returns the
// form's fields even with an error, so that the page can show them again.
func ReadAnswer(r *http.Request) (output []byte, fields url.Values, err error) {
	u, err := readUpload(r)
	if err = cmp.Or(err, u.takeTexts()); err == nil && u.answer == nil {
		err = errs.Errorf(errs.Invalid, "there is no output to check: paste it, or choose its file")
	}
	return u.answer, u.fields, err
}
