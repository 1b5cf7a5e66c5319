package dev.cachelint.scanner.syntax;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Modifier;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.PackageDeclaration;
import com.github.javaparser.ast.body.AnnotationMemberDeclaration;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.RecordPatternExpr;
import com.github.javaparser.ast.expr.SingleMemberAnnotationExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Lowers a file's types, members and variables. */
final class Declarations {
    private final Excerpt source;
    private final Map<Integer, TypeDecl> enumsByEnd;
    private final UnaryOperator<Body> bodies;
    private final Expressions expressions;
    private final Statements statements;

    /** The map holds what {@link NestedEnums} cut out, and the function puts back what {@link Skeleton} did. */
    Declarations(Excerpt source, Map<Integer, TypeDecl> enumsByEnd, UnaryOperator<Body> bodies) {
        this.bodies = bodies;
        this.source = source;
        this.enumsByEnd = enumsByEnd;
        this.expressions = new Expressions(source, this);
        this.statements = new Statements(source, this, expressions);
    }

    Statements statements() {
        return statements;
    }

    Unit unit(CompilationUnit unit, String fileName) {
        List<Unit.Import> imports = new ArrayList<>();
        for (ImportDeclaration line : unit.getImports()) {
            if (!line.isModule()) {
                imports.add(
                        new Unit.Import(line.getNameAsString(), line.isStatic(), line.isAsterisk(), source.span(line)));
            }
        }
        return new Unit(
                unit.getPackageDeclaration()
                        .map(PackageDeclaration::getNameAsString)
                        .orElse(""),
                List.copyOf(imports),
                Lists.map(unit.getTypes(), (TypeDeclaration<?> type) -> topLevel(type, fileName)));
    }

    private TypeDecl topLevel(TypeDeclaration<?> type, String fileName) {
        if (type instanceof ClassOrInterfaceDeclaration named && named.isCompact()) {
            List<BodyDeclaration<?>> members = type.getMembers();
            Span span = source.span(members.get(0), members.get(members.size() - 1));
            return new Members(members).of(TypeDecl.Kind.CLASS, fileName, Modifiers.NONE, List.of(), span);
        }
        return type(type);
    }

    TypeDecl type(TypeDeclaration<?> type) {
        Members members = new Members(type.getMembers());
        List<ClassOrInterfaceType> supertypes = new ArrayList<>();
        TypeDecl.Kind kind = TypeDecl.Kind.ANNOTATION;
        if (type instanceof ClassOrInterfaceDeclaration named) {
            kind = named.isInterface() ? TypeDecl.Kind.INTERFACE : TypeDecl.Kind.CLASS;
            supertypes.addAll(named.getExtendedTypes());
            supertypes.addAll(named.getImplementedTypes());
        } else if (type instanceof EnumDeclaration enumeration) {
            kind = TypeDecl.Kind.ENUM;
            supertypes.addAll(enumeration.getImplementedTypes());
            members.constants.addAll(Lists.map(enumeration.getEntries(), this::constant));
        } else if (type instanceof RecordDeclaration record) {
            kind = TypeDecl.Kind.RECORD;
            supertypes.addAll(record.getImplementedTypes());
            members.fields.addAll(0, Lists.map(record.getParameters(), this::component));
        }
        return members.of(
                kind,
                type.getNameAsString(),
                modifiers(type.getModifiers(), type.getAnnotations()),
                Lists.map(supertypes, Types::lower),
                source.span(type));
    }

    TypeDecl anonymous(List<BodyDeclaration<?>> members, Span span) {
        return new Members(members).of(TypeDecl.Kind.CLASS, "", Modifiers.NONE, List.of(), span);
    }

    /** The enum that a declaration holds the place of, if any. */
    Optional<TypeDecl> displacedEnum(Span declaration, List<Variable> variables) {
        return Optional.ofNullable(enumsByEnd.get(declaration.end()))
                .filter(type -> variables.get(0).type().name().equals(NestedEnums.PLACEHOLDER))
                .map(type -> new TypeDecl(
                        type.kind(),
                        type.name(),
                        variables.get(0).modifiers(),
                        type.supertypes(),
                        type.constants(),
                        type.fields(),
                        type.methods(),
                        type.types(),
                        declaration));
    }

    private TypeDecl.EnumConstant constant(EnumConstantDeclaration constant) {
        Span span = source.span(constant);
        // An empty body and no body look alike in the tree.
        boolean hasBody =
                constant.getTokenRange().orElseThrow().getEnd().getText().equals("}");
        return new TypeDecl.EnumConstant(
                constant.getNameAsString(),
                expressions.all(constant.getArguments()),
                hasBody ? anonymous(constant.getClassBody(), span) : null,
                span);
    }

    private Variable component(Parameter component) {
        Variable written = parameter(component);
        Modifiers modifiers =
                new Modifiers(false, true, true, false, written.modifiers().annotations());
        return new Variable(written.name(), written.type(), modifiers, null, written.span());
    }

    Variable parameter(Parameter parameter) {
        TypeRef type = Types.lower(parameter.getType());
        return new Variable(
                parameter.getNameAsString(),
                parameter.isVarArgs() ? Types.arrayOf(type) : type,
                modifiers(parameter.getModifiers(), parameter.getAnnotations()),
                null,
                upToName(parameter, parameter.getName()));
    }

    List<Variable> locals(VariableDeclarationExpr locals) {
        return variables(locals, modifiers(locals.getModifiers(), locals.getAnnotations()), locals.getVariables());
    }

    private List<Variable> variables(Node declaration, Modifiers modifiers, List<VariableDeclarator> variables) {
        return Lists.map(variables, (VariableDeclarator variable) -> {
            Expression value = variable.getInitializer().orElse(null);
            return new Variable(
                    variable.getNameAsString(),
                    Types.lower(variable.getType()),
                    modifiers,
                    value == null ? null : expressions.lower(value),
                    value == null ? upToName(declaration, variable.getName()) : source.span(declaration, value));
        });
    }

    /** JavaParser counts the brackets of {@code name[]} as part of the name. */
    private Span upToName(Node declaration, Node name) {
        return new Span(
                source.span(declaration).start(),
                source.span(name.getTokenRange().orElseThrow().getBegin()).end());
    }

    /** The variables that patterns among these expressions bind. */
    List<Variable> bindings(List<? extends Expression> patterns) {
        List<Variable> bound = new ArrayList<>();
        for (Expression pattern : patterns) {
            if (pattern instanceof TypePatternExpr typed) {
                bound.add(new Variable(
                        typed.getNameAsString(),
                        Types.lower(typed.getType()),
                        modifiers(typed.getModifiers(), List.of()),
                        null,
                        source.span(typed)));
            } else if (pattern instanceof RecordPatternExpr record) {
                bound.addAll(bindings(record.getPatternList()));
            }
        }
        return List.copyOf(bound);
    }

    private Modifiers modifiers(List<Modifier> keywords, List<AnnotationExpr> annotations) {
        boolean isStatic = false;
        boolean isFinal = false;
        boolean isPrivate = false;
        boolean isAbstract = false;
        for (Modifier modifier : keywords) {
            isStatic |= modifier.getKeyword() == Modifier.Keyword.STATIC;
            isFinal |= modifier.getKeyword() == Modifier.Keyword.FINAL;
            isPrivate |= modifier.getKeyword() == Modifier.Keyword.PRIVATE;
            isAbstract |= modifier.getKeyword() == Modifier.Keyword.ABSTRACT;
        }
        return new Modifiers(isStatic, isFinal, isPrivate, isAbstract, Lists.map(annotations, this::annotation));
    }

    private Annotation annotation(AnnotationExpr annotation) {
        Map<String, Expr> values = Map.of();
        if (annotation instanceof SingleMemberAnnotationExpr single) {
            values = Map.of("value", expressions.lower(single.getMemberValue()));
        } else if (annotation instanceof NormalAnnotationExpr normal) {
            Map<String, Expr> pairs = new LinkedHashMap<>();
            normal.getPairs().forEach(pair -> pairs.put(pair.getNameAsString(), expressions.lower(pair.getValue())));
            values = Collections.unmodifiableMap(pairs);
        }
        return new Annotation(annotation.getNameAsString(), values, source.span(annotation));
    }

    private MethodDecl callable(
            CallableDeclaration<?> callable, String name, TypeRef returnType, Optional<BlockStmt> body) {
        List<Parameter> parameters = callable.getParameters();
        return new MethodDecl(
                name,
                modifiers(callable.getModifiers(), callable.getAnnotations()),
                returnType,
                Lists.map(parameters, this::parameter),
                !parameters.isEmpty() && parameters.get(parameters.size() - 1).isVarArgs(),
                body.map(block -> body(statements.block(block))).orElse(null),
                source.span(callable));
    }

    private MethodDecl block(Node member, String name, Modifiers modifiers, BlockStmt block) {
        return new MethodDecl(
                name, modifiers, Types.VOID, List.of(), false, body(statements.block(block)), source.span(member));
    }

    private MethodDecl annotationMember(AnnotationMemberDeclaration member) {
        Body body = member.getDefaultValue()
                .map(expressions::lower)
                .map(value -> body(new Stmt.Block(List.of(new Stmt.Return(value, value.span())), value.span())))
                .orElse(null);
        return new MethodDecl(
                member.getNameAsString(),
                modifiers(member.getModifiers(), member.getAnnotations()),
                Types.lower(member.getType()),
                List.of(),
                false,
                body,
                source.span(member));
    }

    private Body body(Stmt.Block block) {
        return bodies.apply(new Body(block.span(), () -> block));
    }

    /** The members of one type, sorted by kind. */
    private final class Members {
        final List<TypeDecl.EnumConstant> constants = new ArrayList<>();
        final List<Variable> fields = new ArrayList<>();
        final List<MethodDecl> methods = new ArrayList<>();
        final List<TypeDecl> types = new ArrayList<>();

        Members(List<BodyDeclaration<?>> members) {
            members.forEach(this::add);
        }

        private void add(BodyDeclaration<?> member) {
            if (member instanceof FieldDeclaration field) {
                List<Variable> declared =
                        variables(field, modifiers(field.getModifiers(), field.getAnnotations()), field.getVariables());
                displacedEnum(source.span(field), declared).ifPresentOrElse(types::add, () -> fields.addAll(declared));
            } else if (member instanceof MethodDeclaration method) {
                methods.add(
                        callable(method, method.getNameAsString(), Types.lower(method.getType()), method.getBody()));
            } else if (member instanceof ConstructorDeclaration constructor) {
                methods.add(
                        callable(constructor, MethodDecl.CONSTRUCTOR, Types.VOID, Optional.of(constructor.getBody())));
            } else if (member instanceof CompactConstructorDeclaration compact) {
                Modifiers modifiers = modifiers(compact.getModifiers(), compact.getAnnotations());
                methods.add(block(compact, MethodDecl.CONSTRUCTOR, modifiers, compact.getBody()));
            } else if (member instanceof InitializerDeclaration initializer) {
                Modifiers modifiers = new Modifiers(initializer.isStatic(), false, false, false, List.of());
                methods.add(block(initializer, MethodDecl.INITIALIZER, modifiers, initializer.getBody()));
            } else if (member instanceof AnnotationMemberDeclaration annotationMember) {
                methods.add(annotationMember(annotationMember));
            } else if (member instanceof TypeDeclaration<?> type) {
                types.add(type(type));
            }
        }

        TypeDecl of(TypeDecl.Kind kind, String name, Modifiers modifiers, List<TypeRef> supertypes, Span span) {
            return new TypeDecl(
                    kind,
                    name,
                    modifiers,
                    supertypes,
                    List.copyOf(constants),
                    List.copyOf(fields),
                    List.copyOf(methods),
                    List.copyOf(types),
                    span);
        }
    }
}
