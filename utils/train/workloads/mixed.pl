# Text, hashes, closures, sorting and arithmetic, in the mix of an ordinary script.
my (%count, @rows);
while (<>) {
    last if $. > 3000;
    s/^\s+|\s+$//g;
    $count{lc $_}++ for /([A-Za-z]+)/g;
    push @rows, {line => $., words => [split ' ']};
}
printf "%-20s %d\n", $_, $count{$_} for sort { $count{$b} <=> $count{$a} || $a cmp $b } keys %count;
print join(",", map { ucfirst substr $_, 0, 3 } grep { length > 4 } @{$_->{words}}), "\n" for @rows;
sub add {
    my ($node, $key) = @_;
    return {key => $key} unless $node;
    my $side = $key < $node->{key} ? "left" : "right";
    $node->{$side} = add($node->{$side}, $key);
    return $node;
}
my $tree;
$tree = add($tree, $_ * 7919 % 2003) for 1 .. 2000;
my $sum = 0;
for (my $i = 1; $i < 20000; $i++) { $sum += $i % 3 ? sqrt $i : eval { $i * 2 } }
