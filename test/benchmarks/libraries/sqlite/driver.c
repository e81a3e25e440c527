#include "../workload.h"
#include "sqlite3.h"
static sqlite3 *db;
static int row(void *u, int n, char **v, char **c) {
  while (n--)
    if (v[n])
      mix(v[n], strlen(v[n]));
  return 0;
}
#define Q(s) CHECK(!sqlite3_exec(db, s, row, 0, 0))
int main(void) {
  char b[999];
  sqlite3_stmt *s;
  CHECK(!sqlite3_open(":memory:", &db));
  Q("create table t(id integer primary key,k int,name text,body text);create index ik on t(k);begin");
  sqlite3_prepare_v2(db, "insert into t(k,name,body) values(?,?,?)", -1, &s, 0);
  for (int i = 0; i < 4000; i++) {
    sqlite3_bind_int(s, 1, rnd() % 4000);
    words(b, 2);
    sqlite3_bind_text(s, 2, b, -1, SQLITE_TRANSIENT);
    words(b, 5 + rnd() % 20);
    sqlite3_bind_text(s, 3, b, -1, SQLITE_TRANSIENT);
    CHECK(sqlite3_step(s) == SQLITE_DONE);
    sqlite3_reset(s);
  }
  Q("commit;create index inm on t(name);select k%50,count(*),sum(length(body)) from t group by 1;select "
    "count(*) from t where body like '%tea%';"
    "select upper(name) from t order by body limit 200;select sum(b.k) from t a join t b on a.k=b.id;update "
    "t set k=k+1 where id%3=0;delete from t where k%7=0");
  for (int i = 0; i < 400; i++) {
    sprintf(b, "select name,body from t where k between %d and %d order by id", i * 9, i * 9 + 3);
    Q(b);
  }
  return done("sqlite");
}
