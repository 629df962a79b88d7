<?xml version="1.0" encoding="UTF-8"?>
<testResults version="1.2">
<httpSample t="47" it="0" lt="46" ct="20" ts="1798698446236" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<httpSample t="52" it="0" lt="41" ct="17" ts="1798698446238" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446316" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446317" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="25" it="0" lt="3" ct="1" ts="1798698446318" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="3" it="0" lt="3" ct="1" ts="1798698446318" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="21" it="0" lt="21" ct="0" ts="1798698446322" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="187" it="0" lt="49" ct="21" ts="1798698446158" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2"/>
<httpSample t="26" it="0" lt="4" ct="1" ts="1798698446317" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="4" it="0" lt="4" ct="1" ts="1798698446317" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="21" it="0" lt="21" ct="0" ts="1798698446322" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="190" it="0" lt="45" ct="18" ts="1798698446157" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="2" na="2"/>
<httpSample t="22" it="0" lt="22" ct="2" ts="1798698446346" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446369" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="21" it="0" lt="21" ct="1" ts="1798698446347" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446370" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="24" it="0" lt="2" ct="1" ts="1798698446369" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="2" it="0" lt="2" ct="1" ts="1798698446369" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="22" it="0" lt="22" ct="1" ts="1798698446371" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="48" it="0" lt="24" ct="3" ts="1798698446346" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2"/>
<httpSample t="25" it="0" lt="4" ct="1" ts="1798698446370" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="4" it="0" lt="4" ct="1" ts="1798698446370" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="21" it="0" lt="21" ct="0" ts="1798698446374" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="50" it="0" lt="25" ct="2" ts="1798698446347" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="2" na="2"/>
<httpSample t="21" it="0" lt="21" ct="1" ts="1798698446394" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446416" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="21" it="0" lt="21" ct="0" ts="1798698446397" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446419" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="22" it="0" lt="1" ct="0" ts="1798698446416" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="1" it="0" lt="1" ct="0" ts="1798698446416" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="21" it="0" lt="21" ct="1" ts="1798698446417" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="45" it="0" lt="22" ct="1" ts="1798698446394" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2"/>
<httpSample t="24" it="0" lt="2" ct="2" ts="1798698446419" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="2" it="0" lt="2" ct="2" ts="1798698446419" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="21" it="0" lt="21" ct="0" ts="1798698446422" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="46" it="0" lt="23" ct="2" ts="1798698446397" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="2" na="2"/>
<httpSample t="20" it="0" lt="20" ct="0" ts="1798698446439" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446460" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="21" it="0" lt="21" ct="1" ts="1798698446443" s="false" lb="home" rc="500" rm="Internal Server Error" tn="Shoppers 1-2" dt="" by="115" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446466" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="22" it="0" lt="1" ct="1" ts="1798698446460" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="1" it="0" lt="1" ct="1" ts="1798698446460" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="20" it="0" lt="20" ct="0" ts="1798698446462" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="44" it="0" lt="21" ct="1" ts="1798698446439" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2"/>
<httpSample t="23" it="0" lt="1" ct="0" ts="1798698446466" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="1" it="0" lt="1" ct="0" ts="1798698446466" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="22" it="0" lt="22" ct="0" ts="1798698446467" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="46" it="0" lt="22" ct="1" ts="1798698446443" s="false" lb="visit" rc="" rm="Number of samples in transaction : 3, number of failing samples : 1" tn="Shoppers 1-2" dt="" by="337" sby="346" ng="2" na="2"/>
<httpSample t="21" it="0" lt="21" ct="0" ts="1798698446483" s="false" lb="home" rc="500" rm="Internal Server Error" tn="Shoppers 1-1" dt="" by="115" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446504" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="21" it="0" lt="21" ct="0" ts="1798698446490" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
  <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
</httpSample>
<sample t="0" it="0" lt="0" ct="0" ts="1798698446511" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
<httpSample t="22" it="0" lt="1" ct="1" ts="1798698446504" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
  <httpSample t="1" it="0" lt="1" ct="1" ts="1798698446504" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="20" it="0" lt="20" ct="0" ts="1798698446506" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="43" it="0" lt="22" ct="1" ts="1798698446483" s="false" lb="visit" rc="" rm="Number of samples in transaction : 3, number of failing samples : 1" tn="Shoppers 1-1" dt="" by="337" sby="346" ng="2" na="2"/>
<httpSample t="22" it="0" lt="1" ct="1" ts="1798698446511" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="1" na="1">
  <httpSample t="1" it="0" lt="1" ct="1" ts="1798698446511" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="1" na="1">
    <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
  </httpSample>
  <httpSample t="21" it="0" lt="21" ct="1" ts="1798698446512" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="1" na="1">
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
  <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
</httpSample>
<sample t="45" it="0" lt="22" ct="1" ts="1798698446489" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="1" na="1"/>

</testResults>
