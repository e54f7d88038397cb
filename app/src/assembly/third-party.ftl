Libraries in this archive

Each library below is in lib/, as its makers published it and with the licence and notice files
that they put in it. Some are also inside flink/nearmiss-job.jar. The licences are those that each
declares; where there are several, its own site says whether you may choose. Its source is at that
site too.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}
<#if library.url??>
  ${library.url}
</#if>
<#list library.licenses as licence>
  ${(licence.name!"")?trim}<#if licence.url??>, ${licence.url?trim}</#if>
</#list>
</#list>
