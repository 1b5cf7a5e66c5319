<?xml version="1.0" encoding="UTF-8"?>
<!-- Eclipse would run a bound goal on every save. The language server does that job there. -->
<lifecycleMappingMetadata>
  <pluginExecutions>
    <pluginExecution>
      <pluginExecutionFilter>
        <goals>
          <goal>baseline</goal>
          <goal>check</goal>
          <goal>fix</goal>
          <goal>help</goal>
          <goal>report</goal>
        </goals>
      </pluginExecutionFilter>
      <action>
        <ignore />
      </action>
    </pluginExecution>
  </pluginExecutions>
</lifecycleMappingMetadata>
