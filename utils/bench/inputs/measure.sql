-- A shop: loading with indexes and a trigger, joins, windows, subqueries, updates and deletes.
CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT UNIQUE, region TEXT, balance INTEGER DEFAULT 0);
CREATE TABLE product(id INTEGER PRIMARY KEY, title TEXT, price REAL CHECK (price > 0));
CREATE TABLE sale(id INTEGER PRIMARY KEY, customer INTEGER, product INTEGER, amount INTEGER, day TEXT);
CREATE INDEX sale_by_customer ON sale(customer, day);
CREATE INDEX sale_by_product ON sale(product);
CREATE TRIGGER charge AFTER INSERT ON sale BEGIN
  UPDATE customer SET balance = balance + new.amount WHERE id = new.customer;
END;
CREATE VIEW numbers AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4800) SELECT i FROM n;
BEGIN;
INSERT INTO customer(name, region)
  SELECT printf('customer %05d', i * 7919 % 10007), 'region ' || (i % 13) FROM numbers LIMIT 600;
INSERT INTO product SELECT i, 'part ' || hex(i * 37), 1 + i * 31 % 400 / 4.0 FROM numbers LIMIT 300;
INSERT INTO sale SELECT i, 1 + i * i % 599, 1 + i * 101 % 300, 1 + i % 7, date('2020-01-01', (i * 17 % 700) || ' days')
  FROM numbers;
COMMIT;
SELECT region, count(*), round(sum(amount * price), 2) FROM sale JOIN customer ON customer.id = customer
  JOIN product ON product.id = product GROUP BY region ORDER BY 3 DESC;
SELECT substr(day, 1, 7) AS month, count(DISTINCT customer), max(amount) FROM sale GROUP BY month;
SELECT sum(place * running) FROM (SELECT rank() OVER w AS place, sum(amount) OVER w AS running FROM sale
  WINDOW w AS (PARTITION BY product ORDER BY day));
SELECT count(*) FROM customer c WHERE name LIKE '%1%' AND NOT EXISTS
  (SELECT 1 FROM sale WHERE customer = c.id AND day BETWEEN '2020-03-01' AND '2020-06-30');
SELECT title FROM product WHERE id IN (SELECT product FROM sale WHERE amount > 5 EXCEPT
  SELECT product FROM sale WHERE day > '2021-10-01') ORDER BY price DESC, title LIMIT 5;
UPDATE sale SET product = product % 150 + 1, amount = CASE WHEN amount > 4 THEN amount - 1 ELSE amount * 2 END
  WHERE id % 3 = 0;
DELETE FROM sale WHERE customer IN (SELECT id FROM customer WHERE balance > 45);
SELECT count(*), total(amount), length(group_concat(upper(name))) FROM customer LEFT JOIN sale ON customer = customer.id;
