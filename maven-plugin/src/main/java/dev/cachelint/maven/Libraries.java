package dev.cachelint.maven;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Exclusion;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.DependencyNode;

/** The versions of the libraries that a module's main code can call, by {@code groupId:artifactId}. */
final class Libraries {
    private static final List<String> COMPILE_SCOPES = Arrays.asList("compile", "provided", "system");
    private static final String JEDIS = "redis.clients:jedis";
    private static final String SPRING = "org.springframework.data:spring-data-redis";

    private Libraries() {}

    /** A dependency, with what the way to it excludes. */
    private static final class ReachedDependency {
        final Dependency dependency;
        final List<Exclusion> exclusions;

        ReachedDependency(Dependency dependency, List<Exclusion> exclusions) {
            this.dependency = dependency;
            this.exclusions = exclusions;
        }

        Stream<ReachedDependency> through(MavenProject sibling) {
            return sibling.getDependencies().stream()
                    .filter(next -> scope(next).equals("compile") && !next.isOptional())
                    .filter(next -> exclusions.stream().noneMatch(exclusion -> excludes(exclusion, next)))
                    .map(next -> new ReachedDependency(
                            next,
                            Stream.concat(exclusions.stream(), next.getExclusions().stream())
                                    .collect(Collectors.toList())));
        }
    }

    /** What the POMs of the build tell, with no repository: a module's own dependencies and its siblings'. */
    static Map<String, String> declaredBy(MavenProject module, List<MavenProject> reactor) {
        Map<String, MavenProject> siblings = new HashMap<>();
        reactor.forEach(sibling -> siblings.put(sibling.getGroupId() + ":" + sibling.getArtifactId(), sibling));
        Map<String, String> versions = new HashMap<>();
        Set<String> seen = new HashSet<>();
        Deque<ReachedDependency> nearestFirst = new ArrayDeque<>();
        module.getDependencies()
                .forEach(direct -> nearestFirst.add(new ReachedDependency(direct, direct.getExclusions())));
        while (!nearestFirst.isEmpty()) {
            ReachedDependency reached = nearestFirst.remove();
            Dependency dependency = reached.dependency;
            if (seen.add(dependency.getManagementKey()) && COMPILE_SCOPES.contains(scope(dependency))) {
                versions.putIfAbsent(name(dependency), Objects.toString(dependency.getVersion(), ""));
                MavenProject sibling = siblings.get(name(dependency));
                if (sibling != null && sibling.getVersion().equals(dependency.getVersion())) {
                    reached.through(sibling).forEach(nearestFirst::add);
                }
            }
        }
        applyManagement(module, versions);
        return versions;
    }

    /** Code that calls a client has that client, and unless the module names a version itself, at the managed one. */
    private static void applyManagement(MavenProject module, Map<String, String> versions) {
        if (module.getDependencyManagement() == null) {
            return;
        }
        List<String> direct =
                module.getDependencies().stream().map(Libraries::name).collect(Collectors.toList());
        for (Dependency managed : module.getDependencyManagement().getDependencies()) {
            String name = name(managed);
            if (direct.contains(name)) {
                continue;
            }
            if (!COMPILE_SCOPES.contains(scope(managed))) {
                versions.remove(name);
            } else if ((name.equals(JEDIS) || name.equals(SPRING)) && managed.getVersion() != null) {
                versions.put(name, managed.getVersion());
            }
        }
    }

    /** What Maven's dependency collection finds. It reads POMs, and needs no jar and no built sibling. */
    static Map<String, String> collectedFor(
            MavenProject module, ProjectDependenciesResolver resolver, MavenSession session)
            throws DependencyResolutionException {
        DependencyResolutionRequest request = new DefaultDependencyResolutionRequest(
                        module, session.getRepositorySession())
                .setResolutionFilter((node, parents) -> false);
        Map<String, String> versions = new HashMap<>();
        addBelow(resolver.resolve(request).getDependencyGraph(), versions);
        return versions;
    }

    private static void addBelow(DependencyNode parent, Map<String, String> versions) {
        for (DependencyNode node : parent.getChildren()) {
            Artifact artifact = node.getArtifact();
            if (COMPILE_SCOPES.contains(node.getDependency().getScope())) {
                versions.putIfAbsent(artifact.getGroupId() + ":" + artifact.getArtifactId(), artifact.getVersion());
            }
            addBelow(node, versions);
        }
    }

    private static String name(Dependency dependency) {
        return dependency.getGroupId() + ":" + dependency.getArtifactId();
    }

    private static String scope(Dependency dependency) {
        return dependency.getScope() == null ? "compile" : dependency.getScope();
    }

    private static boolean excludes(Exclusion exclusion, Dependency dependency) {
        return Arrays.asList("*", dependency.getGroupId()).contains(String.valueOf(exclusion.getGroupId()))
                && Arrays.asList("*", dependency.getArtifactId()).contains(String.valueOf(exclusion.getArtifactId()));
    }
}
