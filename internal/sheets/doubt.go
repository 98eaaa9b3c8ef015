package sheets

import (
	"errors"
	"slices"

	"tractor/engine/explain"
	"tractor/engine/refusal"
)

// Topic is what would settle a doubt.
type Topic string

// The topics. All but Known and Check are settled by the option of that name.
const (
	TopicColumn    Topic = "column"
	TopicDay       Topic = "day"
	TopicDateOrder Topic = "date_order"
	TopicEachNight Topic = "each_night"
	TopicWorksheet Topic = "worksheet"
	TopicPlayers   Topic = "players"
	TopicLead      Topic = "lead"
	TopicEncoding  Topic = "encoding"
	TopicRules     Topic = "rules"
	TopicSpelling  Topic = "spelling"
	TopicKnown     Topic = "known"
	TopicCheck     Topic = "check"
)

// Doubt is a guess that was made about a file, or something in it that was left out. As an error, it is why the file is refused.
type Doubt struct {
	Topic Topic
	// Column is the number of the column that it is about, or 0.
	Column int
	Said   *refusal.Error
	// More is how many others like it were found.
	More int
	// Choices is what the rules could be, for a doubt about them.
	Choices []Ruleset
}

func (d *Doubt) Error() string { return d.Said.Error() }
func (d *Doubt) Unwrap() error { return d.Said }

// Row is the number of the row that it is about, or 0.
func (d *Doubt) Row() int {
	row, _ := d.Said.Args["row"].(int)
	return row
}

// problem is what is wrong, without where.
func (d *Doubt) problem() *refusal.Error {
	if problem, ok := d.Said.Args["problem"].(*refusal.Error); ok {
		return problem
	}
	return d.Said
}

// Stranger is the name that it is about, if that is no player's or is new to the group, and the players whom it could mean.
func (d *Doubt) Stranger() (name string, players []string) {
	if problem := d.problem(); problem.Message == "player.unknown" || d.Topic == TopicSpelling {
		name, _ = problem.Args["value"].(string)
		players, _ = problem.Args["choices"].([]string)
	}
	return name, players
}

// Say words the doubt.
func (d *Doubt) Say(l explain.Language) string {
	return l.Refusal(d.counted())
}

func (d *Doubt) counted() *refusal.Error {
	if d.More == 0 {
		return d.Said
	}
	return asRefusal(refusal.New(d.Said.Code, "", "doubt.more", refusal.Args{"said": d.Said, "count": d.More}))
}

// Together is one refusal that names each of some doubts, with the code of the first.
func Together(all []*Doubt) *refusal.Error {
	said := all[0].counted()
	for _, doubt := range all[1:] {
		said = asRefusal(refusal.New(said.Code, "", "doubt.and", refusal.Args{"said": said, "next": doubt.counted()}))
	}
	return said
}

func asRefusal(err error) *refusal.Error {
	refused, _ := errors.AsType[*refusal.Error](err)
	return refused
}

// About makes a doubt of a refusal.
func About(topic Topic, column int, said error) *Doubt {
	return &Doubt{Topic: topic, Column: column, Said: asRefusal(said)}
}

// doubts is a file's warnings, with those of one kind counted under the first.
type doubts []*Doubt

func (all *doubts) add(topic Topic, column int, said error) {
	doubt := About(topic, column, said)
	if i := slices.IndexFunc(*all, func(d *Doubt) bool { return d.Said.Message == doubt.Said.Message && d.Column == column }); i >= 0 {
		(*all)[i].More++
		return
	}
	*all = append(*all, doubt)
}

// once is add for what is true of the whole file.
func (all *doubts) once(topic Topic, said error) {
	doubt := About(topic, 0, said)
	if !slices.ContainsFunc(*all, func(d *Doubt) bool { return d.Said.Message == doubt.Said.Message }) {
		*all = append(*all, doubt)
	}
}
