package api

import "testing"

func TestImportsComeInParts(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1002)
		INSERT INTO imports (id, group_id, key_id, name, games, members, created_at)
		SELECT 'imp_' || i, '` + g.group + `', '', '', 1, '[]', '2027-01-01 20:00:00+00:00' FROM n`)
	g.inGroup("GET", "/imports", "").is(200, "import_count", 1002, "imports.#", 1000, "imports.0.id", "imp_1002")
	g.inGroup("GET", "/imports?offset=1000", "").is(200, "imports.*.id", list("imp_2", "imp_1"))
}
