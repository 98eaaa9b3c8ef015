# The tags, in the order that the explorer shows them. Each says what its routes share.
- name: games
  description: >-
    Starting, reading and stopping a game. A write on a game answers with the whole game, whose `next` says what the coming
    round needs. A game ends when a player passes A, when it is stopped, or at the first part of its agreed `end` to be reached.
- name: rounds
  description: >-
    Recording, correcting and undoing rounds. A correction replaces a whole round. The round keeps its level, unless the
    initiator changes or `bid_level` names the level that the initiator was on.
- name: changes
  description: >-
    Changing the seats, levels, rules or agreed end between rounds, and inserting or removing a round. Undo takes back the newest
    round, change or insertion, but never a correction. Whatever is undone stays in the game's log.
- name: progress
  description: >-
    Notes on the round being played, so that any phone can take over: the trump, the called cards, the partners and a running
    count. Recording the round clears them. Undoing that round brings them back, unless something has been noted since.
- name: tracking
  description: >-
    Following a round card by card, from its first trick. A play that breaks a rule is accepted, and becomes a finding once later
    plays prove it wrong. After the last trick, send the `offer` as the next round. While a round is tracked, any write that would
    alter its seats, rules, initiator or level is refused.
- name: referee
  description: >-
    Rulings on the few cards that matter, written like `AS AS 10H BJ LJ`. A question that could not arise at a table gets 422.
    The routes under `/referee` need no key. Those under a game take the rules, seats, level and notes from its round in
    progress, and get 409 once the game is over. In a tracked round, a lead that matches a tracked trick is judged as things
    stood when it was led, and any other as if it were made now.
- name: rules
  description: The presets and options of the house rules, and the rulebook. A search knows players' words, such as "kitty" and 连对.
- name: groups
  description: >-
    A group is a circle of friends, with a roster, keys and the house rules that it last used. Each name in a new game is matched
    to the person of that name on the roster, and a new name joins it. One live stream tells of every change in the group.
- name: keys
  description: >-
    A key lets its holder into one group as a viewer, a scorer or an owner. A key's descendants are the keys that it minted, those
    that they minted, and so on. A group's first scorer and viewer keys descend from its first owner key, and a tournament's table
    keys from the key that asked for them.
- name: history
  description: >-
    Past games, nights and standings. A night is called a session. A round that is added to last week's game counts for last week.
    A night is removed when its last game is moved out.
- name: teams
  description: A team is a lasting set of two to six players with a name. A person may be in several teams.
- name: tournaments
  description: >-
    A tournament is played in stages, each a set of matches at numbered tables. Most of these routes answer with its board. A
    match is a game on the server's clock, so a round's `ended_at` may be at most a minute before the match began. No change may
    mix its teams. Only the latest stage can be replayed, and the games that are replaced count as neither won nor lost.
- name: transfer
  description: Spreadsheets of rounds and standings, and a whole group as JSON. An import stores the whole file or nothing.
- name: offline
  description: >-
    For a client that queues its writes while it has no connection. A snapshot has all that is needed to answer for a game, and
    reconciling shows how a queue can be put together with what other phones wrote meanwhile.
- name: server
  description: The routes about the server itself. They are outside `/api/v1`, and need no key.
