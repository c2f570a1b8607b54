extern const char text[];
int score(const char *);

int main(void) { return score(text) != 45; }
