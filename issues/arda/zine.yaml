title: ARDA
style: arda
editor: Rod Walker
masthead: >
  ARDA comes, now and then, from NAVB-West, the central archive of the three North American
  Variant Banks. Its Custodian, Rod Walker, edits it to report what the Banks hold and to
  *encourage the playing of variants*.
terms:
  per_page: 0.05
  trades: true
  free_to:
    - the Custodians of NAVB-East and NAVB-North
    - the Miller Number Custodian
    - the Editor and the Variant Rules Editor of Diplomacy World
    - the Custodians of the UK and European Variant Banks
    - the Hobby Archivist
    - the Secretary of the Diplomacy Variant Commission
