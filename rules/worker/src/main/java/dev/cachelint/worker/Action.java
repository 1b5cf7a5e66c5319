package dev.cachelint.worker;

import java.io.File;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a job does to the selected modules: one of the four classes here. */
public abstract class Action implements Serializable {
    private static final long serialVersionUID = 1L;

    private Action() {}

    public static final class CheckSources extends Action {
        private static final long serialVersionUID = 1L;
    }

    public static final class ApplyFixes extends Action {
        private static final long serialVersionUID = 1L;

        public final boolean review;
        public final boolean baselined;
        public final boolean addDependency;

        /** If there is one, it gets the changes and the sources stay as they are. */
        public final @Nullable File patch;

        public ApplyFixes(boolean review, boolean baselined, boolean addDependency, @Nullable File patch) {
            this.review = review;
            this.baselined = baselined;
            this.addDependency = addDependency;
            this.patch = patch;
        }
    }

    public static final class UpdateBaseline extends Action {
        private static final long serialVersionUID = 1L;

        public final boolean prune;

        public UpdateBaseline(boolean prune) {
            this.prune = prune;
        }
    }

    public static final class WriteReport extends Action {
        private static final long serialVersionUID = 1L;

        /** As the user wrote it. */
        public final String format;

        public final File output;

        public WriteReport(String format, File output) {
            this.format = format;
            this.output = output;
        }

        public static String defaultFileName(String format) {
            String name = format.toLowerCase(Locale.ROOT);
            return "cache-lint." + (name.equals("text") || name.equals("github") ? "txt" : name);
        }
    }
}
