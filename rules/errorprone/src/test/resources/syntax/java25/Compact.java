import java.util.List;

static final int LIMIT = 1;

record Pair(int a) {}

void main() {
    IO.println(LIMIT);
}
