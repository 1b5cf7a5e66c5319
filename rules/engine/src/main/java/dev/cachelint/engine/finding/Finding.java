package dev.cachelint.engine.finding;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One fault, before levels, suppressions and the baseline apply.
 *
 * @param location where the user must edit; for a call, from the method's name to the closing parenthesis
 * @param member what encloses it, such as {@code ProductService.find}
 * @param message what was seen and why it hurts
 * @param remedy what to use instead
 * @param related the path through wrappers to the client call, or the fault's other half
 */
public record Finding(
        RuleId rule,
        Location location,
        String member,
        String message,
        String remedy,
        List<Related> related,
        Supplier<Optional<Fix>> fixMaker,
        Supplier<Optional<Fix>> runtimeFixMaker) {
    public Finding(
            RuleId rule,
            Location location,
            String member,
            String message,
            String remedy,
            List<Related> related,
            Supplier<Optional<Fix>> fixMaker) {
        this(rule, location, member, message, remedy, related, fixMaker, Optional::empty);
    }

    public Finding withFixes(Supplier<Optional<Fix>> plain, Supplier<Optional<Fix>> withRuntime) {
        return new Finding(rule, location, member, message, remedy, related, plain, withRuntime);
    }

    /** In a module without the runtime library, the fix as it would be once that is added, if it calls the library. */
    public Optional<Fix> fixWithRuntime() {
        return fix().flatMap(plain -> runtimeFixMaker.get());
    }

    /** Worked out when first asked for. */
    public Optional<Fix> fix() {
        return fixMaker.get();
    }

    public record Related(Location location, String note) {}
}
