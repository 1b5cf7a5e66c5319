package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.TypeDecl;
import java.util.List;

/** Lambdas, and the methods of anonymous classes, local classes and enum constants. They are no call's targets. */
public record UnnamedOverrides(Resolver resolver) {
    /** Whether the call may run one. */
    public boolean mayServe(Value.Call call) {
        Method declared = resolver.callees().declared(call);
        return declared != null
                && !Callees.isBoundStatically(call, declared)
                && (isFunctional(declared) || isWrittenSomewhere(declared));
    }

    private static boolean isFunctional(Method declared) {
        SourceType type = declared.owner();
        return type.isInterface()
                && !declared.hasBody()
                && type.code().stream().filter(method -> !method.hasBody()).count() == 1;
    }

    private boolean isWrittenSomewhere(Method declared) {
        Program program = resolver.program();
        List<String> types = program.withHeirNames(declared.owner().simpleName());
        return types.stream()
                .flatMap(type -> program.filesMentioning(type).stream())
                .distinct()
                .filter(file -> file.vocabulary().mentions(declared.name()))
                .flatMap(file -> program.codeIn(file).stream())
                .filter(method -> method.mentions(declared.name())
                        && (types.contains(method.owner().simpleName())
                                || types.stream().anyMatch(method::mentions)))
                .anyMatch(method -> declaresWithin(method, declared.name()));
    }

    private static boolean declaresWithin(Method method, String name) {
        Body body = method.declaration().body();
        return body != null && Trees.has(body.block(), TypeDecl.class, local -> local.declares(name));
    }
}
