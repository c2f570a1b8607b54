// Counts the words of standard input in a database, and drops some again.
#include "lmdb.h"
#include <stdio.h>
#include <string.h>

int main(void) {
  MDB_env *Env;
  MDB_txn *Txn;
  MDB_dbi Table;
  char Word[100];
  mdb_env_create(&Env);
  mdb_env_set_mapsize(Env, 1 << 26);
  mdb_env_open(Env, "db", MDB_NOSUBDIR | MDB_NOSYNC, 0600);
  mdb_txn_begin(Env, NULL, 0, &Txn);
  mdb_dbi_open(Txn, NULL, 0, &Table);
  for (long Count[4] = {0}; scanf("%99s", Word) == 1; ++*Count) {
    MDB_val Key = {strlen(Word), Word}, Old, New = {sizeof Count, Count};
    if (!mdb_get(Txn, Table, &Key, &Old) && *Count % 4 == 0)
      mdb_del(Txn, Table, &Key, NULL);
    else
      mdb_put(Txn, Table, &Key, &New, 0);
    if (*Count % 200 == 0 && !mdb_txn_commit(Txn))
      mdb_txn_begin(Env, NULL, 0, &Txn);
  }
  return mdb_txn_commit(Txn);
}
