package cards

import (
	"slices"
	"strings"

	"tractor/engine/refusal"
)

// Slips for a rank, longest first: counting on past ten, and a letter for a digit.
var rankSlips = []spelling[[]Rank]{
	{"11", []Rank{Jack}}, {"12", []Rank{Queen}}, {"13", []Rank{King}}, {"14", []Rank{Ace}},
	{"1O", []Rank{Ten}}, {"IO", []Rank{Ten}}, {"I0", []Rank{Ten}}, {"L0", []Rank{Ten}},
	{"0", []Rank{Ten}}, {"1", []Rank{Ace, Ten}},
}

// unreadable refuses the card that rest begins with, and guesses what was meant.
func unreadable(text, rest string, place int) error {
	start := strings.LastIndexFunc(text[:len(text)-len(rest)], isSeparator)
	word := firstWord(strings.TrimLeftFunc(text[max(start, 0):], isSeparator))
	failed := firstWord(rest)
	args := refusal.Args{"value": failed, "place": place}

	if hasPrefixFold(failed, "SJ") {
		args["value"] = failed[:2]
		return refusal.New(refusal.UnreadableCard, "", "cards.sj", args)
	}
	if hasPrefixFold(failed, "JM") || hasPrefixFold(failed, "JOKER") || hasPrefixFold(failed, "RJ") ||
		strings.ContainsAny(failed, "王鬼🃏") {
		return refusal.New(refusal.UnreadableCard, "", "cards.which_joker", args)
	}
	if pile := sharedSuit(word); pile != nil {
		args["value"], args["guesses"] = word, pile.String()
		return refusal.New(refusal.UnreadableCard, "", "cards.guess", args)
	}
	if guesses := guess(failed); guesses != nil {
		args["guesses"] = strings.Join(guesses, " / ")
		return refusal.New(refusal.UnreadableCard, "", "cards.guess", args)
	}
	return refusal.New(refusal.UnreadableCard, "", "cards.unreadable", args)
}

func firstWord(text string) string {
	if end := strings.IndexFunc(text, isSeparator); end >= 0 {
		return text[:end]
	}
	return text
}

// sharedSuit reads "AAK♥" and "♥AAK", where one suit stands for several ranks.
func sharedSuit(word string) Pile {
	suit, rest, suitFirst := cut(word, suitSpellings)
	var ranks []Rank
	for {
		rank, after, ok := cut(rest, rankSpellings)
		if !ok {
			break
		}
		ranks, rest = append(ranks, rank), after
	}
	if !suitFirst {
		suit, rest, _ = cut(rest, suitSpellings)
	}
	if suit == 0 || rest != "" || len(ranks) < 2 {
		return nil
	}
	var pile Pile
	for _, rank := range ranks {
		pile = append(pile, Of(rank, suit))
	}
	return pile
}

// guess lists the cards that a word with a slip in its rank, or with no suit, may be.
func guess(word string) []string {
	suit, rest, suitFirst := cut(word, suitSpellings)
	var ranks []Rank
	if rank, after, ok := cut(rest, rankSpellings); ok {
		ranks, rest = []Rank{rank}, after
	} else {
		ranks, rest, _ = cut(rest, rankSlips)
	}
	if !suitFirst {
		suit, _, _ = cut(rest, suitSpellings)
	}
	suits := []Suit{Spades, Hearts, Diamonds, Clubs}
	if slices.Contains(suits, suit) {
		suits = []Suit{suit}
	}
	var guesses []string
	for _, rank := range ranks {
		for _, suit := range suits {
			guesses = append(guesses, Of(rank, suit).String())
		}
	}
	return guesses
}
