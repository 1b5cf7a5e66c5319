package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

final class Ids {
    static final int COUNT = 30;

    private Ids() {}

    static List<String> each(LongFunction<String> find) {
        List<String> found = new ArrayList<>();
        for (long id = 0; id < COUNT; id++) {
            found.add(find.apply(id));
        }
        return found;
    }
}
