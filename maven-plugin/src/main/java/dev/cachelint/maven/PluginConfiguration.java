package dev.cachelint.maven;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** What a module's effective POM tells its plugins, for a module whose turn it is not. */
record PluginConfiguration(MavenProject module) {
    /** One of our own parameters, in Maven's order: the POM's configuration, then the properties. */
    Optional<String> parameter(String name, MojoExecution execution, MavenSession session) {
        return value(execution.getGroupId() + ":" + execution.getArtifactId(), execution.getExecutionId(), name)
                .or(() -> Stream.of(session.getUserProperties(), session.getSystemProperties(), module.getProperties())
                        .map(properties -> properties.getProperty("cachelint." + name))
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    Optional<String> value(String pluginKey, String executionId, String name) {
        return plugin(pluginKey).stream()
                .<ConfigurationContainer>flatMap(
                        plugin -> Stream.of(plugin.getExecutionsAsMap().get(executionId), plugin))
                .filter(Objects::nonNull)
                .flatMap(container -> element(container, name))
                .flatMap(PluginConfiguration::text)
                .findFirst();
    }

    /** The items of a list parameter, over all executions of a goal. */
    List<String> items(String pluginKey, String goal, String name) {
        return Stream.ofNullable(module.getPlugin(pluginKey))
                .flatMap(plugin -> plugin.getExecutions().stream())
                .filter(execution -> execution.getGoals().contains(goal))
                .flatMap(execution -> element(execution, name))
                .flatMap(list -> list.getChildCount() == 0 ? Stream.of(list) : Stream.of(list.getChildren()))
                .flatMap(PluginConfiguration::text)
                .toList();
    }

    private Optional<Plugin> plugin(String key) {
        return Optional.ofNullable(module.getPlugin(key))
                .or(() -> Optional.ofNullable(module.getPluginManagement())
                        .map(PluginManagement::getPluginsAsMap)
                        .map(plugins -> plugins.get(key)));
    }

    private static Stream<Xpp3Dom> element(ConfigurationContainer container, String name) {
        return container.getConfiguration() instanceof Xpp3Dom configuration
                ? Stream.ofNullable(configuration.getChild(name))
                : Stream.empty();
    }

    /** An expression that is left in the effective POM names a property that is not set. */
    private static Stream<String> text(Xpp3Dom element) {
        return Stream.ofNullable(element.getValue()).filter(value -> !value.isBlank() && !value.contains("${"));
    }
}
