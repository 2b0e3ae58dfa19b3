<?xml version="1.0" encoding="UTF-8"?>
<gameSystem id="game" name="Desert Tanks" battleScribeVersion="2.03" xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <profileTypes>
    <profileType id="vehicle" name="Vehicle"/>
    <profileType id="loader" name="2.4 Crew: Loader"/>
  </profileTypes>
  <sharedRules>
    <rule id="r1" name="Heavy Tank"/>
    <rule id="r2" name="Sand Filters"><description>Ignores dust.</description></rule>
  </sharedRules>
  <sharedSelectionEntries>
    <selectionEntry id="lent" name="Centurion" type="model">
      <profiles><profile name="Centurion" typeId="vehicle"><characteristics>
        <characteristic name="Initiative">6</characteristic>
        <characteristic name="Attack">5</characteristic>
        <characteristic name="Defense">2</characteristic>
        <characteristic name="Hit Points">7</characteristic>
      </characteristics></profile></profiles>
      <costs><cost name="pts" typeId="points" value="30.0"/></costs>
    </selectionEntry>
    <selectionEntry id="c1" name="Cleaver Loader" type="upgrade">
      <profiles><profile name="Cleaver Loader" typeId="loader"><characteristics>
        <characteristic name="Ability">Something about shells.</characteristic>
      </characteristics></profile></profiles>
      <costs><cost name="pts" typeId="points" value="3"/></costs>
    </selectionEntry>
  </sharedSelectionEntries>
</gameSystem>
