package grade

// A Change is one person's points in an assignment, before a rejudge and now.
type Change struct {
	AssignmentID       int64
	Assignment, Person string
	Before, Now        float64
}

// ChangesSince compares a table with an earlier one that has the same people.
func (t Table) ChangesSince(before Table) (changes []Change) {
	for i, row := range t.Rows {
		if was := before.Rows[i].Points; was != row.Points {
			changes = append(changes, Change{t.ID, t.Title, row.Person, was, row.Points})
		}
	}
	return changes
}
