<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
	<modelVersion>4.0.0</modelVersion>
	<parent>
		<groupId>io.praval</groupId>
		<artifactId>praval-verification-spring-ai</artifactId>
		<version>0.1.0-SNAPSHOT</version>
	</parent>
	<artifactId>praval-verification-spring-ai-boot4</artifactId>
	<properties>
		<spring-boot.version>${spring-boot4.version}</spring-boot.version>
		<spring-ai.version>${spring-ai2.version}</spring-ai.version>
		<praval.starter>praval-spring-boot4-starter</praval.starter>
	</properties>
	<dependencies>
		<dependency>
			<groupId>org.springframework.ai</groupId>
			<artifactId>spring-ai-vector-store-advisor</artifactId>
		</dependency>
	</dependencies>
</project>
