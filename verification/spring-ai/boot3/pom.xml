<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
	<modelVersion>4.0.0</modelVersion>
	<parent>
		<groupId>io.praval</groupId>
		<artifactId>praval-verification-spring-ai</artifactId>
		<version>0.1.0-SNAPSHOT</version>
	</parent>
	<artifactId>praval-verification-spring-ai-boot3</artifactId>
	<dependencies>
		<dependency>
			<groupId>org.springframework.ai</groupId>
			<artifactId>spring-ai-advisors-vector-store</artifactId>
		</dependency>
	</dependencies>
</project>
