// Indexes the words of standard input, then scans the index.
#include "leveldb/db.h"
#include <iostream>

int main() {
  leveldb::Options Options;
  Options.create_if_missing = true;
  Options.write_buffer_size = 1 << 18;
  leveldb::DB *Store;
  if (!leveldb::DB::Open(Options, "store", &Store).ok())
    return 1;
  for (std::string Word, Before, Seen; std::cin >> Word; Before = Word) {
    Store->Get({}, Word, &Seen);
    Store->Put({}, Word, Seen.substr(0, 40) + Before);
  }
  leveldb::Iterator *At = Store->NewIterator({});
  for (At->SeekToFirst(); At->Valid(); At->Next())
    std::cout << At->key().ToString();
  delete At;
  delete Store;
}
