package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.tree.JCTree;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lowers a file's types and their members. */
final class Declarations {
    /** javac's flag for the class round a compact source file, which JDK 17 has no name for. */
    private static final long IMPLICIT_CLASS = 1 << 19;

    private final Object parserLock;
    private final Positions positions;
    private final Expressions expressions;
    private final VariableDeclarations variables;
    private final Statements statements;

    /** A body is lowered under the parser's lock, since javac's table of names serves one thread at a time. */
    Declarations(Positions positions, Object parserLock) {
        this.parserLock = parserLock;
        this.positions = positions;
        this.expressions = new Expressions(positions, this);
        this.variables = new VariableDeclarations(positions, expressions);
        this.statements = new Statements(positions, this, expressions, variables);
    }

    VariableDeclarations variables() {
        return variables;
    }

    Statements statements() {
        return statements;
    }

    Unit unit(CompilationUnitTree unit) {
        List<Unit.Import> imports = new ArrayList<>();
        for (ImportTree line : unit.getImports()) {
            // A module import is of another class.
            if (line instanceof JCTree.JCImport) {
                String name = TypeRefs.dotted(line.getQualifiedIdentifier());
                imports.add(new Unit.Import(
                        name.replace(".*", ""), line.isStatic(), name.endsWith(".*"), positions.of(line)));
            }
        }
        List<TypeDecl> types = new ArrayList<>();
        for (Tree tree : unit.getTypeDecls()) {
            if (tree instanceof ClassTree type) {
                types.add(type(type));
            }
        }
        ExpressionTree packageName = unit.getPackageName();
        return new Unit(
                packageName == null ? "" : TypeRefs.dotted(packageName), List.copyOf(imports), List.copyOf(types));
    }

    TypeDecl type(ClassTree tree) {
        String name = tree.getSimpleName().toString();
        if (has(tree.getModifiers(), IMPLICIT_CLASS)) {
            List<? extends Tree> members = tree.getMembers();
            Span span = new Span(positions.start(members.get(0)), positions.end(members.get(members.size() - 1)));
            return type(tree, TypeDecl.Kind.CLASS, name, Modifiers.NONE, span);
        }
        TypeDecl.Kind kind = switch (tree.getKind()) {
            case INTERFACE -> TypeDecl.Kind.INTERFACE;
            case ENUM -> TypeDecl.Kind.ENUM;
            case RECORD -> TypeDecl.Kind.RECORD;
            case ANNOTATION_TYPE -> TypeDecl.Kind.ANNOTATION;
            default -> TypeDecl.Kind.CLASS;
        };
        return type(tree, kind, name, variables.modifiers(tree.getModifiers()), positions.of(tree));
    }

    @Nullable
    TypeDecl anonymous(@Nullable ClassTree body, Span span) {
        return body == null ? null : type(body, TypeDecl.Kind.CLASS, "", Modifiers.NONE, span);
    }

    private TypeDecl type(ClassTree tree, TypeDecl.Kind kind, String name, Modifiers modifiers, Span span) {
        List<Tree> supertypes = new ArrayList<>(tree.getImplementsClause());
        if (tree.getExtendsClause() != null) {
            supertypes.add(0, tree.getExtendsClause());
        }
        List<TypeDecl.EnumConstant> constants = new ArrayList<>();
        List<Variable> fields = new ArrayList<>();
        List<MethodDecl> methods = new ArrayList<>();
        List<TypeDecl> types = new ArrayList<>();
        for (Tree member : tree.getMembers()) {
            if (member instanceof VariableTree field) {
                if (has(field.getModifiers(), Flags.ENUM)) {
                    constants.add(constant(field));
                } else {
                    fields.add(variables.lower(field));
                }
            } else if (member instanceof MethodTree method) {
                methods.add(method(method));
            } else if (member instanceof BlockTree block) {
                methods.add(initializer(block));
            } else if (member instanceof ClassTree nested) {
                types.add(type(nested));
            }
        }
        return new TypeDecl(
                kind,
                name,
                modifiers,
                TypeRefs.all(supertypes),
                List.copyOf(constants),
                List.copyOf(fields),
                List.copyOf(methods),
                List.copyOf(types),
                span);
    }

    private TypeDecl.EnumConstant constant(VariableTree tree) {
        NewClassTree creation = (NewClassTree) tree.getInitializer();
        Span span = positions.of(tree);
        return new TypeDecl.EnumConstant(
                tree.getName().toString(),
                expressions.all(creation.getArguments()),
                anonymous(creation.getClassBody(), span),
                span);
    }

    private MethodDecl method(MethodTree tree) {
        // The parser gives a compact constructor the record's components.
        List<? extends VariableTree> parameters =
                has(tree.getModifiers(), Flags.COMPACT_RECORD_CONSTRUCTOR) ? List.of() : tree.getParameters();
        TypeRef returnType = tree.getReturnType() == null ? TypeRefs.VOID : TypeRefs.lower(tree.getReturnType());
        return new MethodDecl(
                tree.getName().toString(),
                variables.modifiers(tree.getModifiers()),
                returnType,
                variables.all(parameters),
                parameters.stream().anyMatch(parameter -> has(parameter.getModifiers(), Flags.VARARGS)),
                tree.getBody() == null ? defaultValue(tree.getDefaultValue()) : body(tree.getBody()),
                new Span(start(tree), positions.end(tree)));
    }

    /** With no modifier, javac starts a generic method after its angle bracket. */
    private int start(MethodTree tree) {
        int start = positions.start(tree);
        return tree.getTypeParameters().isEmpty()
                ? start
                : Math.min(
                        start,
                        positions
                                .text()
                                .lastIndexOf(
                                        '<',
                                        positions.start(tree.getTypeParameters().get(0))));
    }

    private MethodDecl initializer(BlockTree block) {
        return new MethodDecl(
                MethodDecl.INITIALIZER,
                new Modifiers(block.isStatic(), false, false, false, List.of()),
                TypeRefs.VOID,
                List.of(),
                false,
                body(block),
                positions.of(block));
    }

    private Body body(BlockTree block) {
        return lazy(statements.braces(block), () -> statements.block(block));
    }

    private @Nullable Body defaultValue(@Nullable Tree value) {
        if (value == null) {
            return null;
        }
        Span span = positions.of(value);
        return lazy(span, () -> new Stmt.Block(List.of(expressions.returning(value)), span));
    }

    private Body lazy(Span span, Supplier<Stmt.Block> lowering) {
        return new Body(span, () -> {
            synchronized (parserLock) {
                return lowering.get();
            }
        });
    }

    private static boolean has(ModifiersTree modifiers, long flag) {
        return (((JCTree.JCModifiers) modifiers).flags & flag) != 0;
    }
}
