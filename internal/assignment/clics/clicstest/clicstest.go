// Package clicstest gives tests a small event feed.
package clicstest

// Feed is the contest "Spring Cup", of an hour, with the last 20 minutes frozen. Its
// problem A is icpctest.Sum. It ends with Owls on 2 solved and 80 minutes, <b>Bats</b> on
// 1 and 5, and =Cats on none.
const Feed = Start + End

// Start is the feed up to minute 10.
const Start = `{"type":"contest","id":"cup","data":{"id":"cup","name":"Spring Cup","start_time":"2025-04-05T10:00:00.000+02","duration":"1:00:00.000","scoreboard_freeze_duration":"0:20:00","penalty_time":20}}
{"type":"problems","id":"sum","data":{"id":"sum","label":"A","name":"Adding up","ordinal":0}}
{"type":"problems","id":"maze","data":{"id":"maze","label":"B","name":"Maze","ordinal":1}}
{"type":"organizations","id":"u","data":{"id":"u","name":"Night School"}}
{"type":"teams","id":"1","data":{"id":"1","name":"Owls","organization_id":"u"}}
{"type":"teams","id":"2","data":{"id":"2","name":"<b>Bats</b>"}}
{"type":"teams","id":"3","data":{"id":"3","name":"=Cats"}}
{"type":"state","data":{"started":"2025-04-05T10:00:00.000+02"}}
{"type":"submissions","id":"1","data":{"id":"1","team_id":"2","problem_id":"sum","contest_time":"0:05:59.999"}}
{"type":"judgements","id":"1","data":{"id":"1","submission_id":"1","judgement_type_id":"AC"}}
{"type":"submissions","id":"2","data":{"id":"2","team_id":"1","problem_id":"sum","contest_time":"0:07:00.000"}}
{"type":"judgements","id":"2","data":{"id":"2","submission_id":"2","judgement_type_id":"WA"}}
{"type":"submissions","id":"3","data":{"id":"3","team_id":"1","problem_id":"sum","contest_time":"0:10:30.000"}}
{"type":"judgements","id":"3","data":{"id":"3","submission_id":"3","judgement_type_id":"AC"}}
`

// End is the rest of the feed.
const End = `{"type":"submissions","id":"4","data":{"id":"4","team_id":"1","problem_id":"maze","contest_time":"0:50:10.000"}}
{"type":"judgements","id":"4","data":{"id":"4","submission_id":"4","judgement_type_id":"AC"}}
{"type":"state","data":{"started":"2025-04-05T10:00:00.000+02","ended":"2025-04-05T11:00:00.000+02"}}
`
