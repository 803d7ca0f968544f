<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the version of Bouncy Castle that ./run fetches. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>codekem</groupId>
  <artifactId>interop</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
  </dependencies>
</project>
