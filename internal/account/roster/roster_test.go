package roster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func describe(data []byte) string {
	entries, err := Read(data)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, e := range entries {
		lines = append(lines, strings.Join([]string{e.FullName, e.Number, e.Login, e.Email, e.CanvasID, strings.Join(e.Groups, "+")}, "|"))
	}
	return strings.Join(lines, "\n")
}

func TestRosters(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"Canvas's gradebook": {`Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Silva, Ana",51,007,asilva,"CS 1, Monday",9.00,90
"King, Ben, Jr.",52,008,bking,Tuesday,,
"Student, Test",53,,` + strings.Repeat("a1", 20) + `,Tuesday,,
`, "Ana Silva|007|asilva||51|CS 1, Monday\nBen King Jr.|008|bking||52|Tuesday"},
		"assignments named like headings": {
			"Student,ID,Section,Section 2.1 (5512),Group 1 (5513),Login (5514)\nAna,51,Monday,8.5,4,3", "Ana||||51|Monday",
		},
		"names that begin like totals": {"Name,ID\n\"Chan, Sum Yee\",1\nCount Basie,2\nSum,3\nCount: 2,", "Sum Yee Chan|1||||\nCount Basie|2||||"},
		"Canvas's analytics":           {"Student Name,Student ID,Student SIS ID,Email,Section Name\nAna Silva,51,007,a@x.org,Monday", "Ana Silva|007||a@x.org|51|Monday"},
		"Moodle's participants": {
			"\uFEFF\"First name\",\"Last name\",\"ID number\",\"Email address\",Groups\nZoë,Ng,007,z@x.org,\"Lab 1, Lab 2\"\nBen,Ito,,b@x.org,\n",
			"Zoë Ng|007||z@x.org||Lab 1+Lab 2\nBen Ito|||b@x.org||",
		},
		"Moodle's upload":  {"username,firstname,lastname,email,group1\nzng,Zoë,Ng,z@x.org,A", "Zoë Ng||zng|z@x.org||A"},
		"a spreadsheet":    {"Autumn term;;\r;;\rID;Name;Student no.\r1;Silva, Ana;'007\r;;\r;Total;1\r", "Ana Silva|007||||"},
		"one column":       {"Name\nSilva, Ana\nBen Ito\n-----", "Ana Silva|||||\nBen Ito|||||"},
		"UTF-16":           {"\xFF\xFEN\x00a\x00m\x00e\x00\t\x00I\x00D\x00\n\x00\xC5\x00\t\x000\x001\x00", "Å|01||||"},
		"no headings":      {"Ana,a@x.org", "the roster has no row of headings"},
		"nobody":           {"Name\n", "the roster has 0 people"},
		"a rounded number": {"Name,ID\nAna,1.23457E+11", "line 2 of the roster: a spreadsheet has rounded the student number"},
		"a split name":     {"Name,Email\nSilva, Ana,a@x.org", "line 2 of the roster: it has more cells"},
		"an open quote":    {"Name,Email\nAna,a\n\"Ben,b\nCy,c", "line 3 of the roster has a stray quotation mark"},
		"a code page":      {"Name\nZo\xEB", "line 2 of the file is not UTF-8"},
		"a cut workbook":   {"PK\x03\x04", "the roster is not a whole Excel workbook"},
	} {
		if got := describe([]byte(c.text)); got != c.want && (strings.Contains(c.want, "|") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAWorkbooksNumbersStayText(t *testing.T) {
	book := excelize.NewFile()
	defer book.Close()
	check := func(_ any, err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	check(book.NewSheet("People"))
	for i, row := range [][]any{{"Name", "Student number"}, {"Ana", "007"}, {"Ben", 8}, {"Cy", 202612345678901}} {
		check(nil, book.SetSheetRow("People", fmt.Sprint("B", i+2), &row))
	}
	padded, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("000")})
	check(nil, err)
	check(nil, book.SetCellStyle("People", "C4", "C4", padded))
	file, err := book.WriteToBuffer()
	check(nil, err)
	if got, want := describe(file.Bytes()), "Ana|007||||\nBen|008||||\nCy|202612345678901||||"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
