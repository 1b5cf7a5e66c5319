package dev.cachelint.maven;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** What a module's effective POM tells its plugins, for a module whose turn it is not. */
final class PluginConfiguration {
    private final MavenProject module;

    PluginConfiguration(MavenProject module) {
        this.module = module;
    }

    /** One of our own parameters, in Maven's order: the POM's configuration, then the properties. */
    Optional<String> parameter(String name, MojoExecution execution, MavenSession session) {
        Optional<String> configured =
                value(execution.getGroupId() + ":" + execution.getArtifactId(), execution.getExecutionId(), name);
        return configured.isPresent()
                ? configured
                : Stream.of(session.getUserProperties(), session.getSystemProperties(), module.getProperties())
                        .map(properties -> properties.getProperty("cachelint." + name))
                        .filter(Objects::nonNull)
                        .findFirst();
    }

    /** As declared, or else as managed. */
    @Nullable
    Plugin plugin(String key) {
        Plugin declared = module.getPlugin(key);
        return declared == null && module.getPluginManagement() != null
                ? module.getPluginManagement().getPluginsAsMap().get(key)
                : declared;
    }

    Optional<String> value(String pluginKey, String executionId, String name) {
        Plugin plugin = plugin(pluginKey);
        if (plugin == null) {
            return Optional.empty();
        }
        return Stream.<ConfigurationContainer>of(plugin.getExecutionsAsMap().get(executionId), plugin)
                .filter(Objects::nonNull)
                .flatMap(container -> element(container, name))
                .flatMap(PluginConfiguration::text)
                .findFirst();
    }

    /** The items of a list parameter, over all executions of a goal. */
    List<String> items(String pluginKey, String goal, String name) {
        return Stream.of(module.getPlugin(pluginKey))
                .filter(Objects::nonNull)
                .flatMap(plugin -> plugin.getExecutions().stream())
                .filter(execution -> execution.getGoals().contains(goal))
                .flatMap(execution -> element(execution, name))
                .flatMap(list -> list.getChildCount() == 0 ? Stream.of(list) : Stream.of(list.getChildren()))
                .flatMap(PluginConfiguration::text)
                .collect(Collectors.toList());
    }

    private static Stream<Xpp3Dom> element(ConfigurationContainer container, String name) {
        Object configuration = container.getConfiguration();
        return configuration instanceof Xpp3Dom
                ? Stream.of(((Xpp3Dom) configuration).getChild(name)).filter(Objects::nonNull)
                : Stream.empty();
    }

    /** An expression that is left in the effective POM names a property that is not set. */
    private static Stream<String> text(Xpp3Dom element) {
        return Stream.of(element.getValue())
                .filter(value -> value != null && !value.trim().isEmpty() && !value.contains("${"));
    }
}
