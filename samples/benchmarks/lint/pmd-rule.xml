<?xml version="1.0" encoding="UTF-8"?>
<ruleset name="One rule" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">
  <description>The least that PMD can be asked about a TTL.</description>
  <rule name="LiteralTtl" language="java" message="A literal TTL" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties>
      <property name="xpath" value="//MethodCall[@MethodName = 'setex']/ArgumentList/NumericLiteral" />
    </properties>
  </rule>
</ruleset>
