-- A forum: threads as a tree, votes by upsert, reports and clean-up.
CREATE TABLE member(id INTEGER PRIMARY KEY, handle TEXT NOT NULL, karma REAL);
CREATE TABLE post(id INTEGER PRIMARY KEY, parent INTEGER, author INTEGER, body TEXT, posted INTEGER);
CREATE TABLE vote(post INTEGER, member INTEGER, weight INTEGER, PRIMARY KEY (post, member)) WITHOUT ROWID;
CREATE TABLE removed(post INTEGER, summary TEXT);
CREATE UNIQUE INDEX handles ON member(handle);
CREATE INDEX replies ON post(parent);
CREATE TRIGGER keep BEFORE DELETE ON post BEGIN INSERT INTO removed VALUES (old.id, substr(old.body, 1, 12)); END;
CREATE TABLE series AS WITH RECURSIVE s(k) AS (VALUES (1) UNION ALL SELECT k + 1 FROM s LIMIT 4000) SELECT k FROM s;
INSERT INTO member SELECT k, char(97 + k % 26, 97 + k / 26 % 26) || '_' || k, 0 FROM series WHERE k <= 400;
INSERT INTO post SELECT k, CASE WHEN k % 40 = 1 THEN NULL ELSE k - 1 - k * 13 % 40 % (k - 1) END, k * 57 % 400 + 1,
  printf('message %d about topic %x', k, k * 2654435761 % 4096), 1600000000 + k * 9001 FROM series WHERE k <= 2500;
INSERT INTO vote SELECT k * k % 2477 + 1, k % 97 + 1, k % 3 - 1 FROM series WHERE true
  ON CONFLICT DO UPDATE SET weight = weight + excluded.weight;
CREATE INDEX authors ON post(author, posted);
UPDATE member SET karma = (SELECT avg(weight) FROM post JOIN vote ON vote.post = post.id WHERE author = member.id);
WITH RECURSIVE thread(id, depth) AS (SELECT id, 0 FROM post WHERE parent IS NULL UNION ALL
  SELECT post.id, depth + 1 FROM post, thread WHERE parent = thread.id) SELECT max(depth), count(*) FROM thread;
SELECT strftime('%m', posted, 'unixepoch'), count(*), min(body) FROM post GROUP BY 1 HAVING count(*) > 10;
SELECT handle, count(*) AS n FROM member JOIN post ON author = member.id WHERE body GLOB '*topic [a-c]*'
  GROUP BY handle ORDER BY n DESC, handle LIMIT 5;
SELECT max(gap) FROM (SELECT posted - lag(posted) OVER (PARTITION BY author ORDER BY id) AS gap FROM post);
SELECT count(*) FROM (SELECT DISTINCT lower(replace(body, 'message', '')) FROM post UNION SELECT handle FROM member);
UPDATE post SET body = body || ' (edited)', author = author / 2 + 1 WHERE body LIKE '%7 about%';
DELETE FROM post WHERE id NOT IN (SELECT post FROM vote WHERE weight >= 0);
SELECT count(*), sum(length(summary)) FROM removed;
