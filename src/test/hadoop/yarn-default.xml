<?xml version="1.0" encoding="UTF-8"?>
<!-- Hides Hadoop's file of this name from the tests' own Spark, which would copy and serialize its unused settings for every job. -->
<configuration/>
