package sheets

import (
	"regexp"
	"strings"
	"unicode"

	"tractor/engine/explain"
	"tractor/engine/game"
)

type column int

// The columns, those of the export first and in its order.
const (
	colGame column = iota
	colRound
	colEnded
	colLevel
	colInitiator
	colPartners
	colDefenders
	colTrump
	colPoints
	colStack
	colLead
	colCards
	colUnit
	colJack
	colFine
	colForfeit
	colForfeitLevels
	colScore
	colWinner
	colRise
	colAfter
	colBefore
	colSeats
	colRules
	colStarted
	colStatus
	colFinal
	colFinalSeats
	colFinalRules
	colMatch
	colDate
	colLastTrick
	colByHand
	colOffensePoints
	colIgnored

	exportedColumns = colDate
)

// tableColumns are the three that say how the table stands.
type tableColumns struct{ seats, rules, levels column }

var (
	beforeRound = tableColumns{colSeats, colRules, colBefore}
	afterRound  = tableColumns{colFinalSeats, colFinalRules, colFinal}
)

// spellings are the ways to write one thing: the export's English, its Chinese, then others that are read.
// They are a file format, so unlike messages they must not change.
type spellings []string

func spell(all string) spellings { return strings.Split(all, "|") }

// in gives the export's spelling. A language that the format lacks gets the English.
func (s spellings) in(l explain.Language) string {
	exported := map[explain.Language]int{explain.English: 0, explain.Chinese: 1}
	return s[exported[l]]
}

var headers = map[column]spellings{
	colGame:          spell("game|盘|game id|game no|game number|盘次|盘号|盘数|盤"),
	colRound:         spell("round|局|round no|round number|hand|deal|局次|局号|局数|第几局|局數"),
	colEnded:         spell("ended_at|结束时间|time|ended|end time|timestamp|datetime|played at|时间|日期时间|時間"),
	colLevel:         spell("level|级|bid level|rank|级数|级别|级牌|打几|級|級數"),
	colInitiator:     spell("initiator|庄家|dealer|declarer|banker|庄|坐庄|莊家|莊"),
	colPartners:      spell("partners|朋友|partner|friend|friends|teammate|搭档|队友|对家|伙伴|搭檔"),
	colDefenders:     spell("defenders|闲家方"),
	colTrump:         spell("trump|主牌|trumps|trump suit|suit|主|花色|主花色"),
	colPoints:        spell("defense_points|闲家得分|points|point|pts|defence points|defender points|得分|分|分数|抓分|捡分|撿分|闲家分|闲家抓分|闲家分数|閒家得分|分數"),
	colStack:         spell("stack_points|底牌分|stack|kitty|kitty points|hidden stack|底牌|底分|底牌分数"),
	colLead:          spell("lead|抠底牌型|last lead|last trick lead|牌型|末轮牌型|摳底牌型"),
	colCards:         spell("lead_cards|抠底张数|cards|张数"),
	colUnit:          spell("largest_unit|最大单元"),
	colJack:          spell("with_jack|用J抠底|勾到底"),
	colFine:          spell("fine_points|罚分|fine|penalty|罰分"),
	colForfeit:       spell("forfeit|判负方|forfeited by|判负"),
	colForfeitLevels: spell("forfeit_levels|判负升级数"),
	colScore:         spell("defense_score|闲家总分|defence score|score|总分"),
	colWinner:        spell("winner|胜方|赢家|勝方"),
	colRise:          spell("levels_won|升级数"),
	colAfter:         spell("levels_after|局后级数"),
	colBefore:        spell("levels_before|局前级数|start levels|起始级数"),
	colSeats:         spell("seats|座次|players|座位|玩家"),
	colRules:         spell("rules|规则|house rules|規則"),
	colStarted:       spell("started_at|开盘时间"),
	colStatus:        spell("game_status|本盘状态"),
	colFinal:         spell("final_levels|最终级数"),
	colFinalSeats:    spell("final_seats|最终座次"),
	colFinalRules:    spell("final_rules|最终规则"),
	colMatch:         spell("match_decided_by|比赛胜负依据"),
	colDate:          spell("date|日期|day|played on"),
	colLastTrick:     spell("last_trick|末轮赢家|last trick won by|抠底|摳底"),
	colByHand:        spell("by_hand|手动调整"),
	colOffensePoints: spell("offense_points|庄家得分"),
	colIgnored:       spell("ignore|忽略"),
}

var (
	sideWords = map[game.Side]spellings{
		game.Offense: spell("offense|庄家方|offence|庄家|庄|莊家方|莊家"),
		game.Defense: spell("defense|闲家|defence|闲家方|闲|閒家"),
	}
	shapeWords = map[game.Shape]spellings{
		game.Single:    spell("single|单张|单|单抠|單張"),
		game.Pair:      spell("pair|对子|对|双抠|對子"),
		game.Triple:    spell("triple|三张|三張|三条|三條"),
		game.Quadruple: spell("quadruple|四张|四張|四条|四條"),
		game.Tractor:   spell("tractor|拖拉机|连对|拖拉機"),
		game.Throw:     spell("throw|甩牌|甩"),
	}
	yesWords = map[bool]spellings{
		true:  spell("yes|是|y|true|1|x|✓|√|有"),
		false: spell("no|否|n|false|0|无"),
	}
	overWords = map[bool]spellings{
		true:  spell("finished|已结束"),
		false: spell("playing|进行中"),
	}
	aloneWords = spell("alone|独打|solo|none|nobody|[]|-|–|—|/|无|单打|没有|獨打|無")
	blankWords = spell("-|–|—|--|/|n/a|na|null|nan|none")

	columnOf = index(headers)
	sideOf   = index(sideWords)
	shapeOf  = index(shapeWords)
	yesOf    = index(yesWords)
	overOf   = index(overWords)
	isAlone  = index(map[bool]spellings{true: aloneWords})
	isNotes  = index(map[bool]spellings{true: spell("notes|note|comments|comment|remarks|remark|备注|備註|说明")})
	// A shutout has a name of its own, which people write in place of 0.
	isShutout = index(map[bool]spellings{true: spell("shutout|大光|光头|光頭|剃光头")})
	isBlank   = index(map[bool]spellings{true: blankWords})
)

func index[T comparable](words map[T]spellings) map[string]T {
	meanings := map[string]T{}
	for meaning, all := range words {
		for _, word := range all {
			meanings[wordKey(word)] = meaning
		}
	}
	return meanings
}

// wordKey ignores case, width, spacing and punctuation, unless that is all there is.
func wordKey(word string) string {
	word = game.NameKey(word)
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, word)
	if key == "" {
		return word
	}
	return key
}

// sureness is how a column got its meaning.
type sureness int

const (
	unknown sureness = iota
	// guessed is by a header without its remark, which may have said something else.
	guessed
	// composed is by a header that says whose points these are.
	composed
	spelt
	// stated is by the request.
	stated
)

var (
	aside      = regexp.MustCompile(`[(（\[].*[)）\]]`)
	pointsWord = regexp.MustCompile(`points?|pts?|score|[得抓捡撿拣]?分[数數]?`)
	// Attackers are in none of these, because write-ups give that name to either side.
	pointsOwners = map[column]*regexp.Regexp{
		colPoints:        owner(`defen[cs]e|defender|defending|nondealer|[闲閒]家?`),
		colOffensePoints: owner(`offen[cs]e|dealer|declarer|banker|initiator|[庄莊]家?`),
		colStack:         owner(`(hidden)?stack|kitty|bottom|[抠摳扣]?底牌?`),
	}
)

func owner(words string) *regexp.Regexp {
	return regexp.MustCompile(`^(takenby|by|for|in|of)?(the)?(` + words + `)s?(team|side|方|队)?s?的?$`)
}

func headerColumn(title string) (column, sureness) {
	key := wordKey(title)
	if c, ok := columnOf[key]; ok && c != colIgnored {
		return c, spelt
	}
	whose := pointsWord.ReplaceAllString(key, "")
	for c, words := range pointsOwners {
		switch {
		case whose == key || !words.MatchString(whose):
		case c == colPoints && strings.Contains(key, "score"):
			return colScore, composed
		default:
			return c, composed
		}
	}
	if c, ok := columnOf[wordKey(aside.ReplaceAllString(title, ""))]; ok && c != colIgnored {
		return c, guessed
	}
	return colIgnored, unknown
}
