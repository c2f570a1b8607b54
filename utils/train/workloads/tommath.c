// Finds primes, and does the arithmetic of a key exchange with them.
#include "tommath.h"

int main(void) {
  mp_int P, A, B;
  char Text[4000];
  mp_init_multi(&P, &A, &B, NULL);
  for (int Bits = 100; Bits < 900; Bits += 150) {
    mp_2expt(&P, Bits);
    mp_prime_next_prime(&P, 2, 0);
    mp_sqrt(&P, &A);
    mp_invmod(&A, &P, &B);
    mp_exptmod(&B, &A, &P, &A);
    mp_lcm(&A, &B, &B);
    mp_to_radix(&B, Text, sizeof Text, NULL, 10);
  }
}
